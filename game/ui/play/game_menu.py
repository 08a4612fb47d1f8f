"""The menu behind Esc."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.errors import WriteError
from engine.texts import Text
from engine.window.menu import Row
from engine.window.prose import Span
from game.runs.codes import code_of
from game.table import Table
from game.ui.dialogs import ListDialog, Message, Question, copy_row, key_row
from game.ui.shell import Shell, complaint


class GameMenu(ListDialog):
    def __init__(self, shell: Shell, table: Table, restart: Callable[[], object]) -> None:
        super().__init__(shell)
        self._table, self._restart = table, restart
        self._is_hidden = table.hides_seed

    def title(self) -> str:
        return self.shell.word("menu")

    def paragraphs(self) -> Sequence[str]:
        kept = self.shell.word("menu.recorded" if self._table.run_file else "unrecorded")
        seed = (
            self.shell.word("menu.hidden") if self._is_hidden else self.shell.word("menu.seed", seed=self._table.seed)
        )
        return [f"{seed} {kept}"]

    def rows(self) -> list[Row]:
        shell, word, table = self.shell, self.shell.word, self._table
        return [
            Row(word("menu.resume"), self.close),
            Row(word("menu.save"), self._save),
            *(key_row(shell, word(name), name) for name in ("settings", "rules", "help")),
            key_row(shell, word("other_language"), "language"),
            *[copy_row(shell, code_of(table.rules.content, table.seed, table.options))] * (not self._is_hidden),
            Row(word("action.restart"), self._restart, [Span(shell.key("restart"), shell.stage.theme.dim)]),
            Row(word("to_title"), partial(self._leave, shell.leave_game)),
            Row(word("quit"), partial(self._leave, shell.stage.quit)),
        ]

    def _leave(self, leave: Callable[[], None]) -> None:
        if self._table.run_file or self._table.outcome:
            leave()
        else:
            self.shell.stage.open(Question(self.shell, [Text("ui.unrecorded")], leave))

    def _save(self) -> None:
        try:
            told = Text("ui.menu.saved", {"file": str(self.shell.shelf.save(self._table))})
        except WriteError as error:
            told = complaint(error)
        self.close()
        self.shell.stage.open(Message(self.shell, told))
