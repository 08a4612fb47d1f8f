"""The list of games to go back to."""

from collections.abc import Sequence
from functools import partial

from engine.window.widgets.menu import Row
from engine.window.widgets.prose import Span
from game.session.save_library import SavedGame
from game.ui.window.dialogs.boxes import ListDialog
from game.ui.window.games import open_game
from game.ui.window.look.palette import THEME
from game.ui.window.shell import Shell


class SavedGames(ListDialog):
    width = 96

    def title(self) -> str:
        return self.shell.word("title.games")

    def paragraphs(self) -> Sequence[str]:
        folder = self.shell.word("title.folder", folder=str(self.shell.home))
        return [folder] if self.rows() else [folder, self.shell.word("games.none")]

    def rows(self) -> list[Row]:
        return [
            Row(
                summary_of(self.shell, entry),
                partial(open_game, self.shell, entry.file),
                [Span(f"{entry.written:%Y-%m-%d %H:%M}", THEME.dim)],
                is_dimmed=entry.glimpse is None,
            )
            for entry in self.shell.save_library.unfinished()
        ]


def summary_of(shell: Shell, entry: SavedGame) -> str:
    if entry.glimpse is None:
        return shell.word("games.broken", file=entry.file.name)
    kind = "save" if entry.is_save else "run"
    return shell.word(f"games.{kind}", place=entry.glimpse.place, day=entry.glimpse.day, seed=entry.seed)
