"""A run from end to end on one line, with its castles, fights, seals and deaths."""

from collections.abc import Callable
from functools import partial

from engine.errors import LoadError
from engine.storage.runs.film_reader import FilmReader
from engine.turns.news import Mark
from engine.window.drawing.canvas import Canvas, Spot
from engine.window.drawing.geometry import Rect
from engine.window.widgets.prose import Line, Span
from game.session.runs.stats import clock_time
from game.ui.window.look.palette import BAD, COOL, THEME
from game.ui.window.shell import Shell

SIGNS = {
    "death": Span("†", BAD, True),
    "seal": Span("◆", THEME.accent),
    "castle": Span("Ω", COOL),
    "battle": Span("×", THEME.dim),
}
"""The sign of each kind of mark. Where several fall on one cell, the first of these shows."""
MOST_NAMED = 8


class Timeline:
    def __init__(self, shell: Shell, film_reader: FilmReader, jump: Callable[[int], object]) -> None:
        self._shell, self._film_reader, self._jump = shell, film_reader, jump
        self._marks = [
            (one.command, one.mark) for one in film_reader.run.outline.summary.marks if one.mark.kind in SIGNS
        ]

    def next_mark(self, command: int, step: int) -> int:
        beyond = [at for at, _ in self._marks if (at - command) * step > 0]
        return min(beyond, default=self._film_reader.last) if step > 0 else max(beyond, default=self._film_reader.first)

    def draw(self, canvas: Canvas, rect: Rect, command: int) -> None:
        first, span = self._film_reader.first, max(1, self._film_reader.last - self._film_reader.first)
        by_cell: dict[int, list[tuple[int, Mark]]] = {}
        for at, mark in self._marks:
            by_cell.setdefault((at - first) * (rect.width - 1) // span, []).append((at, mark))
        head = (command - first) * (rect.width - 1) // span
        canvas.fill(rect._replace(width=head + 1), THEME.selected)
        for x in range(rect.width):
            cell, marks = Rect(rect.x + x, rect.y, 1, 1), by_cell.get(x, [])
            chief = min(marks, key=lambda pair: list(SIGNS).index(pair[1].kind), default=None)
            goal = chief[0] if chief else min(self._film_reader.last, first - (-x * span // (rect.width - 1)))
            sign = SIGNS[chief[1].kind] if chief else Span("─", THEME.faint)
            canvas.write(cell, [Span("┃", THEME.bright) if x == head else sign])
            canvas.spots.append(Spot(cell, partial(self._jump, goal)))
            if canvas.is_pointed_at(cell):
                canvas.tip = self._tip(goal, marks)
                canvas.tip_at = cell.x - 3, cell.y - len(canvas.tip) - 1

    def _tip(self, command: int, marks: list[tuple[int, Mark]]) -> list[Line]:
        word = self._shell.word
        try:
            ms = self._film_reader.ms_at(command)
            for at, _ in marks[:MOST_NAMED]:
                self._film_reader.learn_words_of(at)
        except LoadError:
            return []
        named = [
            [SIGNS[mark.kind], Span(" " + word(f"mark.{mark.kind}", name=mark.name or ""), THEME.ink)]
            for _, mark in marks[:MOST_NAMED]
        ]
        when = word("replay.when", n=command, time=clock_time(ms))
        return [[Span(when, THEME.bright, True)], *named]
