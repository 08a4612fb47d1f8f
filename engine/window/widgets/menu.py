"""A list to choose from by number, by arrows or by mouse."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any, Generic, TypeVar

from msgspec import Struct

from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.colours import Theme
from engine.window.drawing.geometry import Rect
from engine.window.input import DIGITS, PICK
from engine.window.widgets.prose import Line, Span, length, shortened, wrap
from engine.window.widgets.scroll import Scroll

MARGIN, ICON_WIDTH = 4, 3
MOST_WRAPPED_ROWS = 100
"""In a longer list each row takes one line, so that only the rows in sight are made and measured."""
T = TypeVar("T")


class Row(Struct, frozen=True):
    """A row of a menu, with a `note` at the right. A dimmed one can be chosen, so that its owner can say why not."""

    label: str
    choose: Callable[[], object]
    note: Line = ()
    is_dimmed: bool = False
    icon: Callable[[Canvas, Rect], object] | None = None


class LazyRows(Sequence[Row], Generic[T]):
    """A row for each item, made only when it is asked for."""

    def __init__(self, items: Sequence[T], row_of: Callable[[T], Row]) -> None:
        self._items, self._row_of = items, row_of

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        return (
            LazyRows(self._items[index], self._row_of) if isinstance(index, slice) else self._row_of(self._items[index])
        )


class Menu:
    """A list with a cursor. Its owner gives the rows each time, so they follow the language and the game."""

    def __init__(self, digits: str = DIGITS) -> None:
        self._digits = digits
        self.cursor = 0
        self._scroll = Scroll()
        self._revealed: tuple[int, int] | None = None

    def point_at(self, index: int) -> None:
        self.cursor, self._revealed = index, None

    def act(self, action: str, rows: Sequence[Row]) -> None:
        if not rows:
            return
        self.cursor = min(self.cursor, len(rows) - 1)
        moves = {"up": self.cursor - 1, "down": self.cursor + 1, "first": 0, "last": -1}
        if action in moves:
            self.point_at(moves[action] % len(rows))
        elif action == "confirm":
            rows[self.cursor].choose()
        elif action.startswith(PICK) and (index := DIGITS.index(action[-1])) < len(rows):
            self._choose(index, rows[index])

    def height(self, rows: Sequence[Row], width: int, theme: Theme) -> int:
        return _first_lines(rows, width, theme)[-1]

    def draw(self, canvas: Canvas, rect: Rect, rows: Sequence[Row], *, has_focus: bool = True) -> None:
        theme = canvas.theme
        self.cursor = max(0, min(self.cursor, len(rows) - 1))
        starts = _first_lines(rows, rect.width, theme)
        if rows and self._revealed != (self.cursor, rect.height):
            self._revealed = self.cursor, rect.height
            self._scroll.top = min(starts[self.cursor], max(self._scroll.top, starts[self.cursor + 1] - rect.height))
        self._scroll.draw_bar(canvas, rect, starts[-1])
        top = self._scroll.top
        for index in range(bisect_right(starts, top) - 1, min(len(rows), bisect_left(starts, top + rect.height))):
            row = rows[index]
            text, room = _label(row, rect.width, theme, has_focus and index == self.cursor)
            label = wrap(text, room) if len(rows) <= MOST_WRAPPED_ROWS else [shortened(text, room)]
            for number, line in enumerate(label):
                if not 0 <= (y := starts[index] + number - top) < rect.height:
                    continue
                place = rect.row(y).split_columns(-1)[0]
                is_current = index == self.cursor and (has_focus or canvas.is_pointed_at(place))
                if is_current:
                    canvas.tint(place, theme.selected)
                canvas.write(place.split_columns(_margin(row))[1], line)
                if number == 0:
                    key = Span(self._digits[index : index + 1], theme.faint if row.is_dimmed else theme.accent, True)
                    canvas.write(place, [Span("▶ " if is_current else "  ", theme.accent), key])
                    canvas.write(place.inset(1).split_columns(-_note_width(row, rect.width))[1], row.note, "right")
                    if row.icon:
                        row.icon(canvas, Rect(place.x + MARGIN, place.y, ICON_WIDTH - 1, 1))
                hover = partial(self._hover, index, rect.height)
                canvas.spots.append(Spot(place, partial(self._choose, index, row), hover))

    def _hover(self, index: int, height: int) -> None:
        """Move the cursor to a row without scrolling the list under the pointer."""
        self.cursor, self._revealed = index, (index, height)

    def _choose(self, index: int, row: Row) -> None:
        self.point_at(index)
        row.choose()


def _margin(row: Row) -> int:
    return MARGIN + ICON_WIDTH * bool(row.icon)


def _label(row: Row, width: int, theme: Theme, is_current: bool = False) -> tuple[Line, int]:
    """Return a row's label, and the width that its margin and its note leave for it."""
    colour = theme.faint if row.is_dimmed else theme.bright if is_current else theme.ink
    return [Span(row.label, colour)], width - _margin(row) - 2 - (_note_width(row, width) + 1 if row.note else 0)


def _note_width(row: Row, width: int) -> int:
    """Return the columns that a note gets. It is cut short before the label has less than a quarter of the row."""
    return max(1, min(length(row.note), width - _margin(row) - 3 - min(len(row.label), width // 4)))


def _first_lines(rows: Sequence[Row], width: int, theme: Theme) -> Sequence[int]:
    """Return the line that each row begins on, and then the number of lines."""
    if len(rows) > MOST_WRAPPED_ROWS:
        return range(len(rows) + 1)
    return [0, *accumulate(len(wrap(*_label(row, width, theme))) for row in rows)]
