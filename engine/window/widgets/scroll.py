"""A panel that shows part of many lines."""

from collections.abc import Sequence
from functools import partial

from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span

WHEEL_LINES = 3


class Scroll:
    """A scroll position and its bar. The bar takes the last column, and a click on it goes to that part."""

    def __init__(self) -> None:
        self.top = 0
        self._height, self._total = 1, 0

    @property
    def lines_below(self) -> int:
        return max(0, self._total - self._height - self.top)

    def go_to(self, line: int) -> None:
        self.top = max(0, min(line, self._total - self._height))

    def act(self, action: str) -> None:
        page = max(1, self._height - 2)
        moves = {"up": -1, "down": 1, "page_up": -page, "page_down": page, "first": -self._total, "last": self._total}
        self.go_to(self.top + moves.get(action, 0))

    def draw(self, canvas: Canvas, rect: Rect, lines: Sequence[Line]) -> None:
        self.draw_bar(canvas, rect, len(lines))
        canvas.write_lines(rect.split_columns(-1)[0], lines[self.top : self.top + rect.height])

    def draw_bar(self, canvas: Canvas, rect: Rect, total: int) -> None:
        self._height, self._total = rect.height, total
        self.go_to(self.top)
        canvas.spots.append(Spot(rect, wheel=lambda turns: self.go_to(self.top + turns * WHEEL_LINES)))
        if not 0 < rect.height < total:
            return
        bar, hidden = rect.split_columns(-1)[1], total - rect.height
        size = max(1, rect.height**2 // total)
        start = round((rect.height - size) * self.top / hidden)
        for row in range(rect.height):
            is_thumb = start <= row < start + size
            canvas.write(bar.row(row), [Span("┃", canvas.theme.dim) if is_thumb else Span("│", canvas.theme.rule)])
            canvas.spots.append(Spot(bar.row(row), partial(self.go_to, hidden * row // max(1, rect.height - 1))))
