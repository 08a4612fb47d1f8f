"""The menu behind Esc."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.errors import WriteError
from engine.texts import Text
from engine.window.menu import Row
from game.table import Table
from game.ui.dialogs import ListDialog, Message, Question, key_row
from game.ui.shelf import SAVE
from game.ui.shell import Shell, complaint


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
            *(key_row(shell, word(name), name) for name in ("settings", "rules", "help")),
            key_row(shell, word("other_language"), "language"),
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
