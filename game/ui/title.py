"""The first screen, and the list of games to go back to."""

from collections.abc import Sequence
from functools import partial

from engine.window.canvas import Canvas
from engine.window.geometry import Rect
from engine.window.menu import Menu, Row
from engine.window.prose import Span, wrap
from engine.window.stage import Screen
from game.content.castles import Adventure
from game.runs.codes import daily_seed
from game.ui.credits import Credits
from game.ui.dialogs import ListDialog, key_row
from game.ui.games import begin_game, open_game
from game.ui.look import pictures
from game.ui.look.palette import THEME
from game.ui.new_game import NewGame
from game.ui.racing.history import History
from game.ui.shelf import Entry
from game.ui.shell import Shell

MENU_WIDTH, MOST_NOTE_LINES = 40, 7
QUICK_START = 1
"""The row that the cursor is on for somebody who has never played."""


class Title(Screen):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._menu = Menu()
        self._menu.point_at(0 if next(shell.shelf.entries(), None) else QUICK_START)

    def act(self, action: str) -> None:
        self._menu.act(action, self._rows())

    def draw(self, canvas: Canvas) -> None:
        shell, theme = self._shell, canvas.theme
        canvas.picture(canvas.area, pictures.plate, shell.gallery, ("title",), 1.0)
        side = canvas.area.split_columns(canvas.area.width * 9 // 20)[0].inset(2)
        name, below = side.split_rows(side.height // 3)
        canvas.picture(name.split_rows(2)[1], pictures.lettering, shell.gallery, shell.word("name").upper())
        rows = self._rows()
        place = below.centred(MENU_WIDTH, below.height).split_rows(1)[1].split_rows(len(rows))[0]
        canvas.picture(place.inset(-2, -1), pictures.card, shell.gallery, "plain")
        self._menu.draw(canvas, place, rows)
        if latest := shell.shelf.latest():
            lines = wrap([Span(shell.word("title.latest", game=_summary(shell, latest)), theme.ink)], MENU_WIDTH)
            note = Rect(place.x, place.bottom + 2, place.width, min(len(lines), MOST_NOTE_LINES))
            canvas.fill(note.inset(-1), theme.paper, opacity=170)
            canvas.write_lines(note, lines, "centre")
        foot = canvas.area.row(-1)
        canvas.fill(foot, theme.paper, opacity=190)
        canvas.write(foot, [Span(shell.word("title.credits"), theme.dim)], "centre")

    def _rows(self) -> list[Row]:
        shell, word = self._shell, self._shell.word
        latest = shell.shelf.latest()
        rows = [
            Row(word("title.new"), lambda: self._open(NewGame(shell))),
            Row(word("title.quick"), self._start_at_once),
            Row(word("title.daily"), partial(begin_game, shell, daily_seed(), {})),
            Row(word("history"), lambda: self._open(History(shell))),
            Row(word("title.games"), lambda: self._open(SavedGames(shell))),
            *(key_row(shell, word(name), name) for name in ("settings", "rules")),
            key_row(shell, word("other_language"), "language"),
            Row(word("credits"), lambda: self._open(Credits(shell))),
            Row(word("quit"), shell.stage.quit),
        ]
        return [Row(word("title.continue"), partial(open_game, shell, latest.file)), *rows] if latest else rows

    def _start_at_once(self) -> None:
        """The easiest castle alone, with a party ready for it."""
        sites = self._shell.rules.content[Adventure]
        self._menu.point_at(0)
        begin_game(self._shell, None, {"adventure": min(sorted(sites), key=lambda name: sites[name].levels)})

    def _open(self, screen: Screen) -> None:
        """Rows come and go with the games, so the cursor goes back to the top."""
        self._menu.point_at(0)
        self._shell.stage.open(screen)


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
                _summary(self.shell, entry),
                partial(open_game, self.shell, entry.file),
                [Span(f"{entry.written:%Y-%m-%d %H:%M}", THEME.dim)],
                is_dimmed=entry.glimpse is None,
            )
            for entry in self.shell.shelf.unfinished()
        ]


def _summary(shell: Shell, entry: Entry) -> str:
    if entry.glimpse is None:
        return shell.word("games.broken", file=entry.file.name)
    kind = "save" if entry.is_save else "run"
    return shell.word(f"games.{kind}", place=entry.glimpse.place, day=entry.glimpse.day, seed=entry.seed)
