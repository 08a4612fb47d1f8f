"""The bar that says whose turn it is, at a table of more than one."""

from collections.abc import Sequence

from engine.turns.news import GM
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.colours import Colour
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, length, shortened
from game.client.seating import seat_name
from game.rules.core.seat_names import PLAYER_SEATS
from game.ui.window.look.palette import SEAT_COLOURS, THEME
from game.ui.window.shell import Shell


def seat_mark(shell: Shell, seat: str) -> str:
    return str(PLAYER_SEATS.index(seat) + 1) if seat in PLAYER_SEATS else shell.word("seat.gm.short")


def seat_colour(seat: str) -> Colour:
    return SEAT_COLOURS[PLAYER_SEATS.index(seat) if seat in PLAYER_SEATS else -1]


def draw_turn_bar(canvas: Canvas, rect: Rect, turn: str, colour: Colour, others: Sequence[Span]) -> None:
    canvas.fill(rect, THEME.panel)
    label: Line = [Span(f" ▶ {turn} ", THEME.paper, True)]
    left, right = rect.split_columns(min(length(label), rect.width))
    canvas.fill(left, colour)
    canvas.write(left, label)
    canvas.write(right.inset(1), shortened(others, right.inset(1).width), "right")


def draw_one_screen_bar(shell: Shell, canvas: Canvas, rect: Rect, acting: str, *, is_turned_to_gm: bool) -> None:
    warning = [Span(shell.word("turn.behind_screen"), seat_colour(GM), True)] * is_turned_to_gm
    draw_turn_bar(canvas, rect, shell.word("turn.of", who=seat_name(acting)), seat_colour(acting), warning)
