"""The menu behind Esc."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engine.errors import WriteError
from engine.texts import Text
from engine.window.menu import Row
from engine.window.prose import Span
from game.table import Table
from game.ui.dialogs import ListDialog, Message, Question
from game.ui.form import Form
from game.ui.look.palette import THEME
from game.ui.shelf import SAVE
from game.ui.shell import Shell, complaint
from game.view.model import FieldView


class GameMenu(ListDialog):
    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__(shell)
        self._table = table

    def title(self) -> str:
        return self.shell.word("menu")

    def paragraphs(self) -> Sequence[str]:
        kept = self.shell.word("menu.recorded" if self._table.run_file else "unrecorded")
        return [f"{self.shell.word('menu.seed', seed=self._table.seed)} {kept}"]

    def rows(self) -> list[Row]:
        shell, word = self.shell, self.shell.word
        return [
            Row(word("menu.resume"), self.close),
            Row(word("menu.save"), self._save),
            Row(word("menu.threshold"), self._ask_threshold, [Span(f"{shell.settings.threshold}%", THEME.accent)]),
            Row(word("rules"), partial(shell.stage.act, "rules"), [Span("F3", THEME.dim)]),
            Row(word("help"), partial(shell.stage.act, "help"), [Span("F1", THEME.dim)]),
            Row(word("other_language"), shell.switch_language, [Span("F2", THEME.dim)]),
            Row(word("full_screen"), shell.stage.everywhere.get("full_screen", self.close), [Span("F11", THEME.dim)]),
            Row(word("to_title"), partial(self._leave, shell.leave_game)),
            Row(word("quit"), partial(self._leave, shell.stage.quit)),
        ]

    def _leave(self, leave: Callable[[], None]) -> None:
        if self._table.run_file or self._table.outcome:
            leave()
        else:
            self.shell.stage.open(Question(self.shell, [Text("ui.unrecorded")], leave))

    def _save(self) -> None:
        file = self.shell.shelf.new_file(SAVE)
        try:
            self._table.save(file)
            told = Text("ui.menu.saved", {"file": str(file)})
        except WriteError as error:
            told = complaint(error)
        self.close()
        self.shell.stage.open(Message(self.shell, told))

    def _ask_threshold(self) -> None:
        field = FieldView("threshold", Text("ui.menu.threshold.field"), "number", 0, 100)
        now = {"threshold": self.shell.settings.threshold}
        self.shell.stage.open(Form(self.shell, [Text("ui.menu.threshold.about")], [field], now, self._set_threshold))

    def _set_threshold(self, values: Mapping[str, int | str]) -> None:
        self.shell.settings.threshold = int(values["threshold"])
        self.shell.keep_settings()
