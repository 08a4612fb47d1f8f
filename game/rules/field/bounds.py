"""Marks out the field: which tiles a battle is fought on, and which of them lead out of it."""

from collections.abc import Mapping

import numpy as np

from engine import ROOT, Entity, World
from engine.grid.points import Mask, Point, around, steps_between, steps_from
from game.rules.castle.components import At, Door, Exit, Inside, Plan, Seen
from game.rules.castle.plan_queries import fixtures_with, is_obstacle, point_of, tile_at, walkable
from game.rules.combat.components import Band, Battle
from game.rules.core.units import ASLEEP
from game.rules.field.battlegrounds import HOME, LAIR, make_plan
from game.rules.field.components import Field
from game.rules.heroes.party import living
from game.rules.land.components import Calendar, Whereabouts
from game.rules.land.content import Tile

FIELD_STEPS = 8
"""On a plan, the field reaches so far from where either side stands."""
STEPS_APART, STEPS_APART_IF_SURPRISED = 5, 2
LEAST_ROOM_FOR_HAZARDS = 3


def steps_within(allowed: set[Point], start: Point) -> dict[Point, int]:
    """Return the steps from `start` to each allowed tile that can be walked to, the nearest first."""
    return steps_from([start], allowed.__contains__)


def _mark_out(world: World, battle: Battle, plan: Entity, home: Point, lair: Point | None, *, is_made: bool) -> Field:
    """Return the field: what the party has seen, and the rest of the two sides' rooms, within reach of either."""
    rooms, ground = world.get(plan, Plan).room_numbers, walkable(world, plan)
    own_rooms = [number for point in (home, lair) if point and (number := rooms[point])]
    is_known = world.get(plan, Seen).tiles.cells.view(np.bool_) | np.isin(rooms.cells, own_rooms)
    fixtures = {(at.x, at.y): entity for entity, at in fixtures_with(world, plan, At) if entity != battle.band}
    known = {(x, y) for y, x in np.argwhere(ground & is_known).tolist()}
    from_home = steps_within(known - {point for point, one in fixtures.items() if is_obstacle(world, one)}, home)
    if lair is None or lair not in from_home or from_home[lair] > 2 * FIELD_STEPS:
        apart = STEPS_APART if battle.has_volley else STEPS_APART_IF_SURPRISED
        lair = _lair_within_reach(world.get(plan, Plan), from_home, home, lair, apart)
    from_lair = steps_within(set(from_home), lair)
    if not is_made and from_home[lair] > STEPS_APART and world.get(battle.band, Band).aggression != ASLEEP:
        # A band that is awake has come forward by now. Walking up to it would be a round with no decision in it.
        lair = next(point for point in from_lair if from_home[point] == STEPS_APART)
    tiles = {point for point in from_home if is_made or min(from_home[point], from_lair[point]) <= FIELD_STEPS}
    tiles = set(steps_within(tiles, home))
    beyond = {near for point in tiles for near in around(point) if near in rooms} - tiles
    onward = {(x, y) for x, y in beyond if ground[y, x] and not ((x, y) in fixtures and is_known[y, x])}
    onward |= {point for point in beyond if is_made and tile_at(world, plan, point) == "void"}
    doors = {point for point, one in fixtures.items() if world.has(one, Door) or world.has(one, Exit)}
    ways_out = [point for point in sorted(tiles) if point in doors or not onward.isdisjoint(around(point))]
    area = sorted(tiles | (beyond - onward) | _enclosed(world, plan, tiles, is_known & ~ground))
    return Field(plan, battle.band, tuple(area), tuple(ways_out or [home]), home, lair, is_made)


def _lair_within_reach(
    floor: Plan, from_home: Mapping[Point, int], home: Point, wanted: Point | None, apart: int
) -> Point:
    """Return a tile for a band with none near: towards `wanted`, in the party's room, `apart` steps off, open."""
    return min(
        [point for point in from_home if point != home] or [home],
        key=lambda point: (
            steps_between(point, wanted) if wanted and from_home[point] <= FIELD_STEPS else FIELD_STEPS**2,
            floor.room_numbers[point] != floor.room_numbers[home],
            abs(from_home[point] - apart),
            -sum(near in from_home for near in around(point)),
        ),
    )


def _enclosed(world: World, plan: Entity, tiles: set[Point], solid: Mask) -> set[Point]:
    """Return the solid tiles within the field's bounds that can be seen over, such as the middle of a pond."""
    (left, right), (top, bottom) = ((min(values), max(values)) for values in zip(*tiles, strict=True))
    within = ((x, y) for y, x in np.argwhere(solid).tolist() if left <= x <= right and top <= y <= bottom)
    kinds = world.content[Tile]
    return {point for point in within if (tile := kinds.get(tile_at(world, plan, point))) and tile.clear}


def field_for(world: World, battle: Battle) -> Field:
    """Return the field where the party stands. On a road, or with no room to fight in, the seed makes one."""
    if inside := world.find(ROOT, Inside):
        at = world.find(battle.band, At)
        lair = point_of(world, battle.band) if at and at.plan == inside.plan else None
        field = _mark_out(world, battle, inside.plan, (inside.x, inside.y), lair, is_made=False)
        ground = walkable(world, inside.plan)
        room = sum(bool(ground[y, x]) for x, y in field.area) - len(_fixtures_in(world, field))
        if room >= len(living(world)) + LEAST_ROOM_FOR_HAZARDS:
            return field
    stop, day = world.find(ROOT, Whereabouts), world.the(Calendar).day
    plan = make_plan(world, f"{world.get(battle.band, Band).key} {stop and stop.stop} {day}")
    return _mark_out(world, battle, plan, HOME, LAIR if battle.has_volley else None, is_made=True)


def _fixtures_in(world: World, field: Field) -> list[Entity]:
    return [entity for entity, at in fixtures_with(world, field.plan, At) if (at.x, at.y) in field.area]
