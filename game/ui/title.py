"""The first screen, and the list of games to go back to."""

from collections.abc import Sequence
from functools import partial

from engine.window.canvas import Canvas
from engine.window.menu import Menu, Row
from engine.window.prose import Span, wrap
from engine.window.stage import Screen
from game.ui.dialogs import ListDialog
from game.ui.games import open_game
from game.ui.look.palette import THEME
from game.ui.look.pictures import landscape
from game.ui.new_game import NewGame
from game.ui.shelf import Entry
from game.ui.shell import Shell

MENU_WIDTH = 44
BELOW_PICTURE = 16


class Title(Screen):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._menu = Menu()

    def act(self, action: str) -> None:
        self._menu.act(action, self._rows())

    def draw(self, canvas: Canvas) -> None:
        word, theme = self._shell.word, canvas.theme
        picture, below = canvas.area.split_rows(-BELOW_PICTURE)
        canvas.picture(picture, theme.paper, landscape, "dusk", word("name").upper())
        middle, foot = below.split_rows(-5)
        rows = self._rows()
        self._menu.draw(canvas, middle.centred(MENU_WIDTH, len(rows) + 2), rows)
        if latest := self._shell.shelf.latest():
            canvas.write(
                middle.row(-1), [Span(word("title.latest", game=_summary(self._shell, latest)), theme.dim)], "centre"
            )
        notes = (word("title.credits"), word("title.folder", folder=str(self._shell.home)))
        lines = [line for note in notes for line in wrap([Span(note, theme.faint)], foot.width - 4)]
        canvas.write_lines(foot.split_rows(1)[1], lines, "centre")

    def _rows(self) -> list[Row]:
        shell, word = self._shell, self._shell.word
        latest = shell.shelf.latest()
        rows = [
            Row(word("title.new"), lambda: self._open(NewGame(shell))),
            Row(word("title.games"), lambda: self._open(SavedGames(shell))),
            Row(word("rules"), partial(shell.stage.act, "rules"), [Span("F3", THEME.dim)]),
            Row(word("help"), partial(shell.stage.act, "help"), [Span("F1", THEME.dim)]),
            Row(word("other_language"), shell.switch_language, [Span("F2", THEME.dim)]),
            Row(word("quit"), shell.stage.quit),
        ]
        return [Row(word("title.continue"), partial(open_game, shell, latest.file)), *rows] if latest else rows

    def _open(self, screen: Screen) -> None:
        """Rows come and go with the games, so the cursor goes back to the top."""
        self._menu.point_at(0)
        self._shell.stage.open(screen)


class SavedGames(ListDialog):
    width = 96

    def title(self) -> str:
        return self.shell.word("title.games")

    def paragraphs(self) -> Sequence[str]:
        return () if self.rows() else [self.shell.word("games.none")]

    def rows(self) -> list[Row]:
        return [
            Row(
                _summary(self.shell, entry),
                partial(open_game, self.shell, entry.file),
                [Span(f"{entry.written:%Y-%m-%d %H:%M}", THEME.dim)],
                is_dimmed=not (entry.glimpse or entry.is_save),
            )
            for entry in self.shell.shelf.unfinished()
        ]


def _summary(shell: Shell, entry: Entry) -> str:
    if entry.glimpse:
        return shell.word("games.run", place=entry.glimpse.place, day=entry.glimpse.day, seed=entry.seed)
    return shell.word("games.save" if entry.is_save else "games.broken", file=entry.file.name)
