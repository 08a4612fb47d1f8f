"""Stamps for what is about to happen: the hazards' intents, and the choice that the player is weighing."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from engine.grid.points import Point, steps_between
from engine.window.drawing.colours import Colour
from engine.window.drawing.layers import Stamp
from game.client.prose import percent
from game.ui.window.field import paints
from game.ui.window.field.focus import Focus
from game.ui.window.field.scene import Scene
from game.ui.window.field.timeline import along
from game.ui.window.field.tokens import Stamper
from game.ui.window.look.icons import SWORD

FAINT, GHOST = 0.55, 0.6
DOTS_TO_A_TILE = 3
DEGREES = 5
"""Arrows are turned by whole multiples of this, so that few have to be painted."""


def ways(stamper: Stamper, scene: Scene, focus: Focus) -> Iterator[Stamp]:
    """Yield what lies under the tokens: the way of each hazard, of the hero, and who would stand where."""
    inks, side, places = stamper.inks, stamper.side, _places_of_intents(scene, focus)
    for hazard, intent in focus.intents(scene).items():
        if intent.way:
            opacity = _opacity(scene, focus, hazard) * (0.9 if intent.targets else 0.5)
            yield from _line(stamper, (places[hazard], *intent.way), inks.foe, max(2, side // 20), opacity)
            yield Stamp(paints.dot, (inks.foe, inks.rim, side // 4), *stamper.pixel(intent.way[-1]), opacity)
    if scene.acting and (way := focus.way(scene)):
        for ink, width in ((inks.rim, side // 10 + 3), (inks.chosen, side // 10)):
            yield from _line(stamper, (scene.acting.at, *way), ink, width, 1)
    for who, place in focus.places(scene).items():
        if place != scene.figures[who].at:
            yield stamper.body(scene.figures[who], place, opacity=GHOST)


def arrows(stamper: Stamper, scene: Scene, focus: Focus) -> Iterator[Stamp]:
    """Yield the arrows from where each hazard will strike to its targets, and from a guard to their friend."""
    inks, places = stamper.inks, _places_of_intents(scene, focus)
    for hazard, intent in focus.intents(scene).items():
        start, opacity = (places[hazard], *intent.way)[-1], _opacity(scene, focus, hazard)
        for target in dict.fromkeys(intent.targets):
            if target in places:
                yield from _arrow(stamper, start, places[target], inks.foe, opacity)
    for figure in scene.figures.values():
        if figure.standing.guards is not None and figure.standing.guards in places:
            yield from _arrow(stamper, places[figure.id], places[figure.standing.guards], inks.friend, 1)


def choice_marks(stamper: Stamper, scene: Scene, focus: Focus) -> Iterator[Stamp]:
    """Yield the marks of the choice: its aim and odds, and who would have a free blow."""
    inks, choice, tile = stamper.inks, focus.choice, focus.tile
    if choice and tile and scene.acting and not choice.barred:
        start = focus.places(scene)[scene.acting.id]
        if "far" not in choice.tags and choice.command["do"] != "switch":
            yield from _arrow(stamper, start, tile, inks.chosen, 1)
        if choice.odds:
            yield stamper.badge(percent(choice.odds.chance), inks.rim, inks.chosen, stamper.pixel(tile, 0, 0.22), 0.36)
    for hazard in focus.preview.free_blows if focus.preview else ():
        if hazard in scene.figures:
            at = stamper.pixel(scene.figures[hazard].at, 0, -0.1)
            yield stamper.badge(SWORD + "!", inks.rim, inks.chosen, at, 0.38)


def _places_of_intents(scene: Scene, focus: Focus) -> dict[int, Point]:
    """Return where the fighters stand for the intents shown. With no preview, those are the present ones."""
    return (focus if focus.preview else Focus()).places(scene)


def _opacity(scene: Scene, focus: Focus, hazard: int) -> float:
    """While a hazard is pointed at, the intents of the others fade."""
    pointed = scene.standing_at.get(focus.tile) if focus.tile else None
    return FAINT if pointed and pointed.side == "hazard" and pointed.id != hazard else 1


def _line(stamper: Stamper, way: Sequence[Point], ink: Colour, width: int, opacity: float) -> Iterator[Stamp]:
    for start, end in pairwise(way):
        if steps_between(start, end) == 1:
            subject = end[0] - start[0], end[1] - start[1], ink, width, stamper.side
            yield Stamp(paints.segment, subject, *stamper.pixel(along((start, end), 0.5)), opacity)
        else:
            yield from _dots(stamper, start, end, ink, opacity)


def _dots(stamper: Stamper, start: Point, end: Point, ink: Colour, opacity: float) -> Iterator[Stamp]:
    count, subject = round(math.dist(start, end) * DOTS_TO_A_TILE), (ink, stamper.inks.rim, stamper.side // 8 + 2)
    for at in range(2, count - 2):
        yield Stamp(paints.dot, subject, *stamper.pixel(along((start, end), at / count)), opacity)


def _arrow(stamper: Stamper, start: Point, end: Point, ink: Colour, opacity: float) -> Iterator[Stamp]:
    if far := math.dist(start, end):
        yield from _dots(stamper, start, end, ink, opacity)
        place = along((start, end), 1 - (0.5 if far == 1 else 0.62) / far)
        subject = heading(start, end), ink, stamper.inks.rim, stamper.side * 7 // 16
        yield Stamp(paints.arrowhead, subject, *stamper.pixel(place), opacity)


def heading(start: Point, end: Point) -> int:
    return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) / DEGREES) * DEGREES
