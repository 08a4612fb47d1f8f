"""Lamps whose beams turn a notch at each step of the party. What blocks sight casts a shadow.

The party is caught on a tile that a beam lay on as it stepped, or has just turned to, so it cannot jump across one.
"""

from typing import Annotated

import numpy as np

from engine import Entity, Flow, PassageId, Scene, System, Text, Verb, World, behaviour, component, on
from engine.ecs.derived import derived
from engine.grid.points import Point
from engine.grid.sight import field_of_view
from engine.grid.tiles import cells_among
from engine.packs.content import Within
from engine.values.frozen import frozen
from game.rules.castle.components import At, Plan
from game.rules.castle.events import Imperilling, Overlaying, PartyMoved
from game.rules.castle.plan_queries import fixtures_with, named_in_castle, point_of, tile_at, walkable
from game.rules.land.content import Tile
from game.rules.map_rules.paces import PaceCountSystem, Paces, count_paces

NOTCHES = 24
REACH = 20
BLINK = 4
"""For so many steps after the party is caught, the lamps of its floor are dark."""


@component("base.Lamp")
@behaviour
@frozen
class Lamp(Verb):
    """Makes a thing sweep the rooms `over` with its `beams`, or with none puts it out. It stays on the thing."""

    lamp: str
    over: tuple[str, ...] = ()
    beams: Annotated[int, Within(0, 6)] = 1
    backwards: bool = False
    caught: PassageId | None = None

    def scene_flow(self) -> Flow:
        return Flow(calls=[self.caught])


@component("base.Blinking")
@frozen
class Blinking:
    """On a plan: its lamps are dark until its `Paces` have come to this count."""

    until: int


def notch_of(dx: int, dy: int) -> int:
    """Return the notch that an offset from the lamp lies in, clockwise from the east. It is measured round a diamond.

    >>> [notch_of(*offset) for offset in ((5, 0), (3, 3), (0, 1), (-2, 0), (0, -7), (9, -1))]
    [0, 3, 6, 12, 18, 23]
    """
    side = abs(dx) + abs(dy)
    along = (dy if dy >= 0 else 4 * side + dy) if dx > 0 else 2 * side - dy
    return along * NOTCHES // (4 * side)


def _middle_of(world: World, thing: Entity) -> Point:
    """Return a thing's tile, or the middle of the landmark that it stands on."""
    plan, (x, y) = world.get(thing, At).plan, point_of(world, thing)
    floor, name = world.get(plan, Plan), tile_at(world, plan, (x, y))
    (width, height), piece = world.content[Tile][name].size, floor.tiles[x, y] - floor.legend.index(name)
    return x - piece % width + width // 2, y - piece // width + height // 2


@derived
def _ground_under(world: World, thing: Entity) -> tuple[dict[Point, int], list[Point]]:
    """Return the notch of each tile that a lamp can light, and the tiles of its rooms that it never does."""
    plan, (x, y) = world.get(thing, At).plan, _middle_of(world, thing)
    floor, tiles = world.get(plan, Plan), world.content[Tile]
    rooms = [named_in_castle(world, "room", name) for name in world.get(thing, Lamp).over]
    numbers = tuple(number for number, room in enumerate(floor.rooms, 1) if room in rooms)
    clear = cells_among(floor.tiles, tuple(number for number, name in enumerate(floor.legend) if tiles[name].clear))
    watched, lit = cells_among(floor.room_numbers, numbers) & walkable(world, plan), field_of_view(clear, (x, y), REACH)
    watched[y, x] = False
    notches = {(column, row): notch_of(column - x, row - y) for row, column in np.argwhere(watched & lit).tolist()}
    return notches, [(column, row) for row, column in np.argwhere(watched & ~lit).tolist()]


def lit_by(world: World, thing: Entity, count: int) -> list[Point]:
    """Return the tiles under a lamp's beams when so many steps have been taken."""
    lamp, blinking = world.get(thing, Lamp), world.find(world.get(thing, At).plan, Blinking)
    if blinking and count <= blinking.until:
        return []
    turn = -count if lamp.backwards else count
    notches = {(turn + beam * NOTCHES // lamp.beams) % NOTCHES for beam in range(lamp.beams)}
    return [point for point, notch in _ground_under(world, thing)[0].items() if notch in notches]


def _lit_by_all(world: World, plan: Entity, ahead: int) -> list[Point]:
    lamps = fixtures_with(world, plan, Lamp)
    return [point for thing, _ in lamps for point in lit_by(world, thing, world.get(plan, Paces).count + ahead)]


class BeamSystem(System):
    after = (PaceCountSystem,)

    @on(Lamp)
    def light_or_put_out(self, world: World, lamp: Lamp) -> None:
        if not (thing := named_in_castle(world, "fixture", lamp.lamp)):
            return
        if not lamp.beams:
            world.remove(thing, Lamp)
        elif at := world.find(thing, At):
            world.set(thing, lamp)
            count_paces(world, at.plan)

    @on(PartyMoved)
    def catch(self, world: World, moved: PartyMoved) -> None:
        plan, point = moved.end.plan, (moved.end.x, moved.end.y)
        for thing, lamp in fixtures_with(world, plan, Lamp) if moved.is_step else ():
            count = world.get(plan, Paces).count
            if point in lit_by(world, thing, count - 1) + lit_by(world, thing, count):
                world.set(plan, Blinking(count + BLINK))
                world.tell(Text("beams.caught"), "harm")
                world.push(Scene(lamp.caught or "", subject=thing))
                return

    @on(Imperilling)
    def warn(self, world: World, perils: Imperilling) -> None:
        if points := _lit_by_all(world, perils.plan, 0) + _lit_by_all(world, perils.plan, 1):
            perils.passing.append((Text("beams.warning"), points))

    @on(Overlaying)
    def show(self, world: World, drawn: Overlaying) -> None:
        if lamps := fixtures_with(world, drawn.plan, Lamp):
            grounds = [_ground_under(world, thing) for thing, _ in lamps]
            shade = [point for _, unlit in grounds for point in unlit if not any(point in lit for lit, _ in grounds)]
            drawn.overlays += [
                (Text("beams.shade"), "beam_shade", shade),
                (Text("beams.next"), "beam_next", _lit_by_all(world, drawn.plan, 1)),
                (Text("beams.beam"), "beam", _lit_by_all(world, drawn.plan, 0)),
            ]
