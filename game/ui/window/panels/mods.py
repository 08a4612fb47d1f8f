"""The panels that mods put into the view, each a title over its rows set in columns."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span, length, shortened
from game.client.model import Panel, PanelRow
from game.ui.window.look import pictures
from game.ui.window.look.palette import THEME
from game.ui.window.shell import Shell

MOST_ROWS, LEAST_GAUGE_WIDTH, GAP = 8, 7, 2
PANELS = "panels"
"""The action that opens the journal at the panels."""


def panels_height(shell: Shell, panels: Sequence[Panel], width: int) -> int:
    return min(MOST_ROWS, sum(_height(shell, panel, width) for panel in panels))


def draw_panels(shell: Shell, canvas: Canvas, rect: Rect, panels: Sequence[Panel]) -> None:
    """Draw the panels one under another. If there is no room for all, the last row leads to the journal, which has."""
    if not panels:
        return
    canvas.fill(rect, THEME.panel)
    is_crowded = sum(_height(shell, panel, rect.width) for panel in panels) > rect.height
    left, foot = rect.split_rows(rect.height - is_crowded)
    cut = []
    for panel in panels:
        height = _height(shell, panel, rect.width)
        own, left = left.split_rows(min(left.height, height))
        if own.height >= min(height, 2):
            _draw_panel(shell, canvas, own, panel)
        cut += [panel.title] * (own.height < height)
    if is_crowded:
        more = [Span(f"{shell.key('journal')} ", THEME.accent), Span(shell.word("panels.more", titles=cut), THEME.dim)]
        canvas.write(foot.inset(1), shortened(more, foot.width - 2))
    canvas.spots.append(Spot(rect, partial(shell.stage.act, PANELS)))


def panel_paragraphs(shell: Shell, panels: Sequence[Panel]) -> Iterator[list[Line]]:
    """Yield each panel in full, as its title and a line for each row."""
    for panel in panels:
        rows = ([Span(f"{shell.say(row.label)}  ", THEME.dim), *_figures(shell, row)] for row in panel.rows)
        yield [[Span(shell.say(panel.title), THEME.bright, True)], *rows]


def _draw_panel(shell: Shell, canvas: Canvas, rect: Rect, panel: Panel) -> None:
    canvas.rule(rect.row(0), shortened([Span(shell.say(panel.title), THEME.accent)], rect.width - 6))
    columns, value_width = _columns(shell, panel, rect.width), _value_width(shell, panel)
    label_width = max((len(shell.say(row.label)) + 1 for row in panel.rows), default=0)
    step = (rect.width - 2 + GAP) // columns
    for index, row in enumerate(panel.rows[: columns * (rect.height - 1)]):
        cell = Rect(rect.x + 1 + index % columns * step, rect.y + 1 + index // columns, step - GAP, 1)
        label, value = cell.split_columns(max(cell.width - value_width, min(label_width, cell.width // 3)))
        canvas.write(label, shortened([Span(shell.say(row.label), THEME.dim)], label.width - bool(value_width)))
        if row.gauge:
            part, whole = row.gauge
            canvas.picture(value, pictures.bar, shell.gallery, max(0, min(1, part / whole)) if whole else 0)
        if value.width:
            canvas.write(value, shortened(_value(shell, row), value.width), "centre" if row.gauge else "left")


def _height(shell: Shell, panel: Panel, width: int) -> int:
    return 1 + ceil(len(panel.rows) / _columns(shell, panel, width))


def _columns(shell: Shell, panel: Panel, width: int) -> int:
    widest = max((len(shell.say(row.label)) for row in panel.rows), default=0) + 1 + _value_width(shell, panel)
    return max(1, (width - 2 + GAP) // (widest + GAP))


def _value_width(shell: Shell, panel: Panel) -> int:
    return max((max(length(_value(shell, row)), LEAST_GAUGE_WIDTH * bool(row.gauge)) for row in panel.rows), default=0)


def _value(shell: Shell, row: PanelRow) -> Line:
    if row.value:
        return [Span(shell.phrase(row.value), THEME.bright)]
    return [Span(shell.word("out_of", part=row.gauge[0], whole=row.gauge[1]), THEME.bright)] if row.gauge else []


def _figures(shell: Shell, row: PanelRow) -> Line:
    """Return a row's value, and its gauge too."""
    gauge = _value(shell, PanelRow(row.label, gauge=row.gauge)) if row.value and row.gauge else []
    return [*_value(shell, row), Span("  " * bool(gauge), THEME.dim), *gauge]
