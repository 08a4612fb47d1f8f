"""Lays a page out on a canvas: the panel beside the map, and the log under it."""

import math
from collections.abc import Callable, Sequence

from engine.app.page import Page
from engine.texts.catalogue import Text
from engine.turns.news import News
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.colours import Theme, blend, colour
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, wrap

Wording = Callable[[Text], str]
THEME = Theme(
    paper=colour("#0e0f13"),
    panel=colour("#181a21"),
    selected=colour("#2c303c"),
    rule=colour("#3c414f"),
    faint=colour("#747987"),
    dim=colour("#9a9eaa"),
    ink=colour("#d3d5db"),
    bright=colour("#ffffff"),
    accent=colour("#f0bd5a"),
)
BAD = colour("#ff8672")
INK_OF_NEWS = {"gain": colour("#93d67f"), "harm": BAD, "story": THEME.accent}


def key_hint(key: str, label: str, width: int = 0) -> Line:
    return [Span(f"{key} ".ljust(width), THEME.accent), Span(label, THEME.dim)]


def draw_panel(canvas: Canvas, rect: Rect, page: Page, word: Wording) -> None:
    """Draw as many of the page's lines and bars as there is room for."""
    for number, row in enumerate(page._rows[: rect.height]):
        place, ink = rect.row(number), colour(row.colour) if row.colour else THEME.ink
        if row.share is not None:
            canvas.tint(place, THEME.selected)
            canvas.tint(place._replace(width=math.ceil(row.share * place.width)), ink)
            place, ink = place.inset(1), THEME.bright
        if row.words:
            canvas.write(place, [Span(word(row.words), ink)])


def draw_log(canvas: Canvas, rect: Rect, log: Sequence[News], fresh: int, word: Wording) -> None:
    """Draw the log, dimming all but the last `fresh` news. Dice follow the news that they led to, on its line."""
    lines: list[Line] = []
    dice: list[Span] = []
    for index, news in enumerate(log):
        if news.roll:
            total, need = news.roll.total, news.roll.need
            against = "" if need is None else f" {'≥' if total >= need else '<'} {need}"
            dice.append(Span(f"  [{word(news.text).lower()} {total}{against}]", THEME.faint))
            continue
        ink = INK_OF_NEWS.get(news.kind, THEME.ink)
        ink = ink if index >= len(log) - fresh else blend(ink, THEME.paper, 0.4)
        lines += wrap([Span(word(news.text), ink), *dice], rect.width, hang=2)
        dice = []
    lines += wrap(dice, rect.width, hang=2) if dice else []
    canvas.write_lines(rect, lines[-rect.height :])
