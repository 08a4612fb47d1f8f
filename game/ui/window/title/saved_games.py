"""The list of games to go back to."""

from collections.abc import Sequence
from functools import partial

from engine.window.widgets.menu import LazyRows, Row
from engine.window.widgets.prose import Span
from game.session.save_library import SavedGame
from game.ui.window.dialogs.boxes import ListDialog
from game.ui.window.games import open_game
from game.ui.window.look.palette import THEME
from game.ui.window.shell import Shell


class SavedGames(ListDialog):
    width = 96

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._games = shell.save_library.unfinished()

    def title(self) -> str:
        return self.shell.word("title.games")

    def paragraphs(self) -> Sequence[str]:
        folder = self.shell.word("title.folder", folder=str(self.shell.home))
        return [folder] if self._games else [folder, self.shell.word("games.none")]

    def rows(self) -> Sequence[Row]:
        return LazyRows(self._games, self._row)

    def _row(self, entry: SavedGame) -> Row:
        shell, note = self.shell, [Span(f"{entry.written:%Y-%m-%d %H:%M}", THEME.dim)]
        return Row(summary_of(shell, entry), partial(open_game, shell, entry.file), note, entry.glimpse is None)


def summary_of(shell: Shell, entry: SavedGame) -> str:
    if entry.glimpse is None:
        return shell.word("games.broken", file=entry.file.name)
    kind = "save" if entry.is_save else "run"
    return shell.word(f"games.{kind}", place=entry.glimpse.place, day=entry.glimpse.day, seed=entry.seed)
