"""The menu behind Esc."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.errors import WriteError
from engine.texts.catalogue import Text
from engine.window.widgets.menu import Row
from engine.window.widgets.prose import Span
from game.client.prose import error_text
from game.session.game_session import GameSession
from game.session.runs.codes import code_of
from game.ui.window.dialogs.boxes import ListDialog, Message, Question, copy_row, key_row
from game.ui.window.shell import Shell


class GameMenu(ListDialog):
    title_id = "menu"

    def __init__(self, shell: Shell, game_session: GameSession, restart: Callable[[], object]) -> None:
        super().__init__(shell)
        self._game_session, self._restart = game_session, restart

    def paragraphs(self) -> Sequence[str]:
        word, game_session = self.shell.word, self._game_session
        kept = word("menu.recorded" if game_session.run_file else "unrecorded")
        seed = word("menu.hidden") if game_session.hides_seed else word("menu.seed", seed=game_session.seed)
        return [f"{seed} {kept}"]

    def rows(self) -> list[Row]:
        shell, word, game_session = self.shell, self.shell.word, self._game_session
        code = code_of(game_session.rules.content, game_session.seed, game_session.options)
        return [
            Row(word("menu.resume"), self.close),
            Row(word("menu.save"), self._save),
            *(key_row(shell, word(name), name) for name in ("settings", "rules", "help")),
            key_row(shell, word("other_language"), "language"),
            *[copy_row(shell, code)] * (not game_session.hides_seed),
            Row(word("action.restart"), self._restart, [Span(shell.key("restart"), shell.stage.theme.dim)]),
            Row(word("to_title"), partial(leave_or_ask, shell, game_session, shell.leave_game)),
            Row(word("quit"), partial(leave_or_ask, shell, game_session, shell.stage.quit)),
        ]

    def _save(self) -> None:
        try:
            told = Text("ui.menu.saved", {"file": str(self.shell.save_library.save(self._game_session))})
        except WriteError as error:
            told = error_text(error)
        self.close()
        self.shell.stage.open(Message(self.shell, told))


def leave_or_ask(shell: Shell, game_session: GameSession, leave: Callable[[], object]) -> None:
    """Call `leave` at once if nothing would be lost, and ask first if the game is unfinished and has no run."""
    if game_session.run_file or game_session.outcome:
        leave()
    else:
        shell.stage.open(Question(shell, [Text("ui.unrecorded")], leave))
