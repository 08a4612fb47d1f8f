"""The end of a game: how it went, and the last of its story."""

from collections.abc import Sequence

from engine.news import News
from engine.window.canvas import Canvas
from engine.window.menu import Menu, Row
from engine.window.prose import Line, Span, wrap
from engine.window.scroll import Scroll
from engine.window.stage import Screen
from game.ui.look.palette import NEWS, THEME
from game.ui.look.pictures import landscape
from game.ui.play.log import TALE
from game.ui.shell import Shell
from game.view.model import View

WIDTH = 92
LINES_BEFORE_TALE = 2


class Ending(Screen):
    """The play screen stays under it, for a look at the log and the party."""

    def __init__(self, shell: Shell, view: View, news: Sequence[News], seed: str) -> None:
        self._shell, self._view, self._seed = shell, view, seed
        first = next((at for at, line in enumerate(news) if line.kind in TALE), len(news))
        before = [line for line in news[:first] if line.kind in ("harm", "event")][-LINES_BEFORE_TALE:]
        self._told = before + [line for line in news[first:] if line.kind in TALE]
        self._menu, self._scroll = Menu(), Scroll()

    def act(self, action: str) -> None:
        if action in ("page_up", "page_down"):
            self._scroll.act(action)
        elif action == "back":
            self._shell.stage.close(self)
        else:
            self._menu.act(action, self._rows())

    def draw(self, canvas: Canvas) -> None:
        shell, view = self._shell, self._view
        outcome = "won" if view.outcome == "won" else "lost"
        picture, below = canvas.area.split_rows(canvas.area.height * 2 // 5)
        canvas.picture(picture, THEME.paper, landscape, outcome, shell.word(f"ending.{outcome}").upper())
        story, foot = below.centred(WIDTH, below.height).split_rows(-6)
        lines: list[Line] = []
        for news in self._told:
            span = Span(shell.say(news.text), NEWS.get(news.kind, THEME.ink), news.kind == "heading")
            lines += [(), *wrap([span], WIDTH - 2)]
        self._scroll.draw(canvas, story, lines)
        if self._scroll.lines_below:
            more = f"▼ {shell.word('key.space')} {shell.word('log.more', n=self._scroll.lines_below)}"
            canvas.write(foot.row(0), [Span(more, THEME.accent)], "right")
        summary = shell.word("ending.summary", outcome="", day=view.day, seals=len(view.seals), seed=self._seed)
        canvas.write(foot.row(1), [Span(summary, THEME.dim)], "centre")
        self._menu.draw(canvas, foot.split_rows(2)[1].centred(44, 2), self._rows())

    def _rows(self) -> list[Row]:
        shell = self._shell
        return [
            Row(shell.word("ending.look"), lambda: shell.stage.close(self)),
            Row(shell.word("to_title"), shell.leave_game),
        ]
