"""The heroes, a row to each."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from engine.window.canvas import Align, Canvas, Spot
from engine.window.geometry import Rect
from engine.window.prose import Line, Span
from game.ui.look.icons import CROSS, CROWN
from game.ui.look.palette import BAD, COOL, EMPTY_BAR, HEALTHY_BAR, THEME, WOUNDED_BAR
from game.ui.shell import Shell
from game.view.model import HeroView, Number

COLUMNS = {"class": 8, "level": 4, "rp": 13, "ac": 4, "xp": 13, "coins": 8}
MARKS_WIDTH = 5


def party_height(party: Sequence[HeroView]) -> int:
    return 1 + sum(1 + bool(hero.status) for hero in party) if party else 0


def draw_party(
    shell: Shell, canvas: Canvas, rect: Rect, party: Sequence[HeroView], clicked: Callable[[int], object]
) -> None:
    if not party:
        return
    canvas.fill(rect, THEME.panel)
    rect = rect.split_columns(-1)[0]
    name, places = _columns(rect.row(0))
    canvas.write(name.split_columns(MARKS_WIDTH)[1], [Span(shell.word("party"), THEME.faint)])
    for column, place in places.items():
        align: Align = "left" if column == "class" else "centre" if column == "rp" else "right"
        canvas.write(place, [Span(shell.word(f"column.{column}"), THEME.faint)], align)
    y = 1
    for index, hero in enumerate(party):
        row = rect.row(y)
        if hero.is_acting or canvas.is_pointed_at(row):
            canvas.tint(row._replace(width=row.width + 1), THEME.selected)
        _draw_hero(shell, canvas, row, hero)
        canvas.spots.append(Spot(row, partial(clicked, index)))
        if hero.status:
            status = Span(", ".join(map(shell.phrase, hero.status)), BAD if hero.fallen else COOL)
            canvas.write(rect.row(y + 1).split_columns(MARKS_WIDTH + 1)[1], [status])
        y += 1 + bool(hero.status)


def draw_rp(shell: Shell, canvas: Canvas, rect: Rect, rp: Number, most: Number) -> None:
    share = max(0, min(1, rp / most)) if most else 0
    canvas.fill(rect, EMPTY_BAR)
    canvas.tint(rect._replace(width=math.ceil(rect.width * share)), HEALTHY_BAR if share > 0.5 else WOUNDED_BAR)
    canvas.write(rect, [Span(shell.word("out_of", part=rp, whole=most), THEME.bright, True)], "centre")


def _draw_hero(shell: Shell, canvas: Canvas, row: Rect, hero: HeroView) -> None:
    name, places = _columns(row)
    ink = THEME.faint if hero.fallen else THEME.ink
    marks: Line = [
        Span(" ▶" if hero.is_acting else "  ", THEME.accent),
        Span(CROSS, BAD) if hero.fallen else Span(CROWN if hero.is_leader else "  ", THEME.accent),
    ]
    canvas.write(name, [*marks, Span(" " + shell.say(hero.name), ink if hero.fallen else THEME.bright, True)])
    canvas.write(places["class"], [Span(shell.say(hero.class_name), ink)])
    draw_rp(shell, canvas, places["rp"].split_columns(1)[1], hero.rp, hero.max_rp)
    goal = f"/{hero.next_level_xp}" if hero.next_level_xp else ""
    canvas.write(places["xp"], [Span(str(hero.xp), ink), Span(goal, THEME.faint)], "right")
    for column, value in (("level", hero.level), ("ac", hero.ac), ("coins", hero.coins + hero.conjured_coins)):
        canvas.write(places[column], [Span(shell.word("number", n=value), ink)], "right")


def _columns(row: Rect) -> tuple[Rect, dict[str, Rect]]:
    name, rest = row.split_columns(-sum(COLUMNS.values()))
    places = {}
    for column, width in COLUMNS.items():
        places[column], rest = rest.split_columns(width)
    return name.split_columns(-1)[0], places
