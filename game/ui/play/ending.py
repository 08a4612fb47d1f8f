"""The end of a game: the last of its story, what was done, and how the dice fell."""

from engine.errors import WriteError
from engine.texts import Text
from engine.window.canvas import Canvas
from engine.window.geometry import Rect
from engine.window.menu import Menu, Row
from engine.window.prose import Line, Span, wrap
from engine.window.scroll import Scroll
from engine.window.stage import Screen
from game.table import Table
from game.ui.chronicle import TALE, keep_chronicle, story, summary
from game.ui.dialogs import key_label
from game.ui.look import pictures
from game.ui.look.palette import NEWS, THEME
from game.ui.shell import Shell, complaint

TEXT_WIDTH, LEAST_SIDE = 76, 54


class Ending(Screen):
    """The play screen stays under it, for a look at the log and the party."""

    def __init__(self, shell: Shell, table: Table) -> None:
        self._shell, self._outcome = shell, "won" if table.outcome == "won" else "lost"
        self._story, self._summary = story(table), summary(table)
        try:
            self._kept = Text("ui.ending.kept", {"file": str(keep_chronicle(table, shell.language))})
        except WriteError as error:
            self._kept = complaint(error)
        self._menu, self._scroll = Menu(), Scroll()

    def act(self, action: str) -> None:
        if action in ("page_up", "page_down"):
            self._scroll.act(action)
        elif action == "back":
            self._shell.stage.close(self)
        else:
            self._menu.act(action, self._rows())

    def draw(self, canvas: Canvas) -> None:
        shell = self._shell
        side, told = canvas.area.split_columns(max(LEAST_SIDE, (canvas.area.width - TEXT_WIDTH) * 3 // 4))
        picture, side = side.split_rows(side.height // 2)
        canvas.picture(picture, pictures.plate, shell.gallery, (self._outcome,), 1.0)
        caption = shell.word(f"ending.{self._outcome}").upper()
        canvas.picture(picture.split_rows(picture.height // 4)[0].inset(2), pictures.lettering, shell.gallery, caption)
        self._draw_story(canvas, told.inset(2).split_columns(TEXT_WIDTH)[0])
        side = side.inset(2, 1)
        self._menu.draw(canvas, side.split_rows(3)[0], self._rows())
        notes = [[Span(shell.say(self._summary), THEME.ink)], (), [Span(shell.say(self._kept), THEME.faint)]]
        canvas.write_lines(side.split_rows(3)[1], [line for note in notes for line in wrap(note, side.width)])

    def _draw_story(self, canvas: Canvas, rect: Rect) -> None:
        shell = self._shell
        lines: list[Line] = []
        for news in self._story:
            span = Span(shell.say(news.text), NEWS.get(news.kind, THEME.ink), news.kind == "heading")
            lines += [*[()] * (news.kind in TALE or not lines), *wrap([span], rect.width - 2)]
        self._scroll.draw(canvas, rect.split_rows(-1)[0], lines)
        if self._scroll.lines_below:
            label = key_label(canvas, f"▼ {shell.key('page_down')}", shell.word("log.more", n=self._scroll.lines_below))
            canvas.button(rect.x - 1, rect.bottom - 1, label, lambda: self._scroll.act("page_down"))

    def _rows(self) -> list[Row]:
        shell = self._shell
        return [
            Row(shell.word("ending.look"), lambda: shell.stage.close(self)),
            Row(shell.word("to_title"), shell.leave_game),
        ]
