"""What has been told so far. The lines of the last command stand out."""

from collections.abc import Sequence

from engine.turns.news import News
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.colours import WHITE, blend
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, unbroken, wrap
from engine.window.widgets.scroll import Scroll
from game.client.chronicle import TALE
from game.ui.window.battle.odds import result
from game.ui.window.dialogs.boxes import draw_more_button
from game.ui.window.look.dice import small_dice
from game.ui.window.look.palette import NEWS, THEME
from game.ui.window.shell import Shell

KEPT = 1000
WRAPPED_AT_FIRST = 80
"""How many old lines of a loaded log are wrapped at once. The rest wait until the reader scrolls near them."""
MARKS = {"choice": "› ", "gain": "+ ", "harm": "− ", "chat": "» "}
FADED = 0.36
LONGEST_UNBROKEN = 32


class Log:
    def __init__(self, shell: Shell, news: Sequence[News]) -> None:
        self._shell = shell
        self.news = list(news)
        self._fresh = _last_told(self.news)
        self._scroll = Scroll()
        self._wrapped: list[list[Line]] = []
        self._put_off = 0
        self._wrapped_for: tuple[int, str] | None = None
        self._is_placed = self._was_at_end = self.has_unread = False

    def add(self, news: Sequence[News]) -> None:
        """Add a command's lines. If it told nothing, the last lines still stand out."""
        if not news:
            return
        dropped = max(0, len(self.news) - KEPT)
        self.news, self._wrapped = self.news[dropped:], self._wrapped[dropped : self._fresh]
        self._fresh, self._put_off = len(self.news), max(0, self._put_off - dropped)
        self.news += news
        self._is_placed = False

    def add_aside(self, talk: Sequence[News]) -> None:
        """Add lines of chat, without fading the story that they are about."""
        self.news += talk

    def act(self, action: str) -> None:
        self._scroll.act(action)
        self._was_at_end = False

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        self._wrap(rect.width - 3)
        if self._put_off and self._is_placed and self._scroll.top < rect.height:
            self._wrapped[: self._put_off] = older = [self._lines(at, rect.width - 3) for at in range(self._put_off)]
            self._scroll.top, self._put_off = self._scroll.top + sum(map(len, older)), 0
        lines = [line for item in self._wrapped for line in item]
        scroll, text = self._scroll, rect.split_rows(-1)[0]
        if not self._is_placed:
            # More than a pane of story opens at its first line; anything else at its last.
            tale = (at for at in range(self._fresh, len(self.news)) if self.news[at].kind in TALE)
            scroll.top = sum(map(len, self._wrapped[: next(tale, len(self.news))]))
            self._is_placed = self.has_unread = True
        elif self._was_at_end and not scroll.lines_below:
            scroll.top = len(lines)
        scroll.draw(canvas, text, lines)
        self._was_at_end = not scroll.lines_below
        if self._was_at_end:
            self.has_unread = False
        draw_more_button(self._shell, canvas, rect.x + 1, rect.bottom - 1, scroll)

    def _wrap(self, width: int) -> None:
        if self._wrapped_for != (width, self._shell.language):
            self._wrapped_for, self._is_placed = (width, self._shell.language), False
            self._put_off = max(0, self._fresh - WRAPPED_AT_FIRST)
            self._wrapped = [[]] * self._put_off
        self._wrapped += [self._lines(index, width) for index in range(len(self._wrapped), len(self.news))]

    def _lines(self, index: int, width: int) -> list[Line]:
        news, is_fresh = self.news[index], index >= self._fresh
        before = self.news[index - 1].kind if index else "heading"
        is_apart = before != "heading" and (news.kind in (*TALE, "choice") or before in TALE)
        spans = self._spans(news)
        if not is_fresh:
            spans = [Span(text, blend(ink, THEME.paper, FADED), is_bold) for text, ink, is_bold in spans]
        margin = Span("│" if is_fresh else " ", THEME.accent)
        lines = wrap(spans, width, hang=0 if news.kind in TALE else 2)
        gap: list[Line] = [[margin] if index > self._fresh else []]
        return gap * is_apart + [[margin, *line] for line in lines]

    def _spans(self, news: News) -> list[Span]:
        text = MARKS.get(news.kind, "") + self._shell.say(news.text)
        spans = [Span(text, NEWS.get(news.kind, THEME.ink), news.kind == "heading")]
        if roll := news.roll:
            fallen = [small_dice(roll.sides, roll.faces), Span(" ", WHITE), *result(self._shell, news.text, roll)]
            spans += [Span(" ", WHITE), *unbroken(fallen, LONGEST_UNBROKEN)]
        return spans


def _last_told(news: Sequence[News]) -> int:
    """Guess where the last command began in a loaded log: at the last passage that was not answered."""
    start = len(news)
    while start and news[start - 1].kind in (*TALE, "note", "gain"):
        start -= 1
    return max(0, min(start, len(news) - 1))
