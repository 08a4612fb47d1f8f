"""A table of text, its cells wrapped to fit a width."""

from collections.abc import Sequence
from itertools import zip_longest

from engine.window.drawing.colours import Theme
from engine.window.widgets.prose import Line, Span, plain, wrap

GAP = "  "


def tabulate(header: Sequence[str], rows: Sequence[Sequence[str]], width: int, theme: Theme) -> list[Line]:
    widths = _widths(list(zip_longest(header, *rows, fillvalue="")), width)
    rule = [Span("─" * (sum(widths) + len(GAP) * (len(widths) - 1)), theme.rule)]
    lines: list[Line] = []
    for number, row in enumerate((header, *rows)):
        cells = [
            [plain(line) for line in wrap([Span(cell, theme.ink)], room)]
            for cell, room in zip(row, widths, strict=False)
        ]
        for parts in zip_longest(*cells, fillvalue=""):
            first, *others = (part.ljust(room) for part, room in zip(parts, widths, strict=False))
            colours = (theme.bright, theme.ink) if number else (theme.accent, theme.accent)
            lines.append([Span(first, colours[0]), Span("".join(GAP + part for part in others), colours[1])])
        if not number:
            lines.append(rule)
    return lines


def _widths(columns: Sequence[Sequence[str]], width: int) -> list[int]:
    """Return the columns' widths. The one with most to spare gives way; a word is broken only when none has any."""
    widths = [max(1, *map(len, column)) for column in columns]
    words = [max((len(word) for cell in column for word in cell.split(" ")), default=1) for column in columns]
    for _ in range(sum(widths) + len(GAP) * (len(widths) - 1) - width):
        yielding = max(range(len(widths)), key=lambda at: (widths[at] > words[at], widths[at]))
        widths[yielding] = max(1, widths[yielding] - 1)
    return widths
