"""The title screen and the credits."""

from collections.abc import Sequence
from functools import partial

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.geometry import Rect
from engine.window.stage import Screen
from engine.window.widgets.menu import Menu, Row
from engine.window.widgets.prose import Span, wrap
from game.client.quick_start import daily_options, quick_start_options
from game.session.runs.codes import daily_seed
from game.ui.window.dialogs.boxes import ListDialog, key_row
from game.ui.window.games import begin_game, open_game
from game.ui.window.look import pictures
from game.ui.window.racing.history import History
from game.ui.window.shell import Shell
from game.ui.window.title.codex import CodexDialog
from game.ui.window.title.new_game import NewGame
from game.ui.window.title.saved_games import SavedGames, summary_of

MENU_WIDTH, MOST_NOTE_LINES = 40, 7
QUICK_START = 1
"""The row that the cursor is on for somebody who has never played."""


class Title(Screen):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._menu = Menu()
        self._latest = shell.save_library.latest()
        self._menu.point_at(0 if shell.save_library.listed else QUICK_START)

    def act(self, action: str) -> None:
        self._menu.act(action, self._rows())

    def draw(self, canvas: Canvas) -> None:
        if self._shell.stage.screens[-1] is self:  # A dialog's frames should not wait for the disk.
            self._latest = self._shell.save_library.latest()
        shell, theme, latest = self._shell, canvas.theme, self._latest
        rows = self._rows()
        canvas.picture(canvas.area, pictures.plate, shell.gallery, ("title",), 1.0)
        side = canvas.area.split_columns(canvas.area.width * 9 // 20)[0].inset(2)
        name, below = side.split_rows(side.height // 3)
        canvas.picture(name.split_rows(2)[1], pictures.lettering, shell.gallery, shell.word("name").upper())
        place = below.centred(MENU_WIDTH, below.height).split_rows(1)[1].split_rows(len(rows))[0]
        canvas.picture(place.inset(-2, -1), pictures.card, shell.gallery, "plain")
        self._menu.draw(canvas, place, rows)
        if latest:
            lines = wrap([Span(shell.word("title.latest", game=summary_of(shell, latest)), theme.ink)], MENU_WIDTH)
            note = Rect(place.x, place.bottom + 2, place.width, min(len(lines), MOST_NOTE_LINES))
            canvas.fill(note.inset(-1), theme.paper, opacity=170)
            canvas.write_lines(note, lines, "centre")
        foot = canvas.area.row(-1)
        canvas.fill(foot, theme.paper, opacity=190)
        canvas.write(foot, [Span(shell.word("title.credits"), theme.dim)], "centre")

    def _rows(self) -> list[Row]:
        shell, word, latest = self._shell, self._shell.word, self._latest
        rows = [
            Row(word("title.new"), lambda: self._open(NewGame(shell))),
            Row(word("title.quick"), self._start_at_once),
            Row(word("title.daily"), partial(begin_game, shell, daily_seed(), daily_options(shell.rules.content))),
            Row(word("history"), lambda: self._open(History(shell, shell.save_library.listed))),
            Row(word("codex"), lambda: self._open(CodexDialog(shell))),
            Row(word("title.games"), lambda: self._open(SavedGames(shell))),
            Row(word("title.together"), self._gather),
            *(key_row(shell, word(name), name) for name in ("settings", "rules")),
            key_row(shell, word("other_language"), "language"),
            Row(word("credits"), lambda: self._open(Credits(shell))),
            Row(word("quit"), shell.stage.quit),
        ]
        return [Row(word("title.continue"), partial(open_game, shell, latest.file)), *rows] if latest else rows

    def _start_at_once(self) -> None:
        """Begin one castle alone and on the field, with a party ready for it. If a mod took it, the easiest."""
        self._menu.point_at(0)
        begin_game(self._shell, None, quick_start_options(self._shell.rules.content))

    def _gather(self) -> None:
        from game.ui.window.net.multiplayer_menu import MultiplayerMenu

        self._open(MultiplayerMenu(self._shell))

    def _open(self, screen: Screen) -> None:
        """Open a screen, and put the cursor back at the top, as rows come and go with the games."""
        self._menu.point_at(0)
        self._shell.stage.open(screen)


class Credits(ListDialog):
    width = 84

    def title(self) -> str:
        return self.shell.word("credits")

    def paragraphs(self) -> Sequence[str]:
        word = self.shell.word
        parts = [word(f"credits.{part}") for part in ("original", "fans", "ours", "libraries")]
        return [*parts, word("title.folder", folder=str(self.shell.home))]

    def rows(self) -> list[Row]:
        return [Row(self.shell.word("ok"), self.close)]
