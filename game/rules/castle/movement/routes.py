"""Routes over the tiles that the party has seen. They go round threats and sleepers wherever that can be done."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine import Entity, Text, World, text
from engine.ecs.derived import derived
from engine.grid.paths import reachable_from, shortest_path
from engine.grid.points import Mask, Point, with_neighbours
from engine.grid.tiles import cells_among
from game.rules.castle.components import At, Exit, Inside, Plan, Room, Seen, Stairs
from game.rules.castle.movement.known_fixtures import (
    are_open_stairs,
    are_unused_stairs,
    fixture_name,
    is_position_known,
    stops_the_party,
)
from game.rules.castle.movement.threats import Threat, threats_on, threats_to_party
from game.rules.castle.plan_queries import (
    fixtures_with,
    party_point,
    point_of,
    routing_on,
    tile_at,
    tokens_on,
    walkable,
)
from game.rules.combat.components import Band
from game.rules.core.units import ASLEEP
from game.rules.land.content import Tile


class Route(NamedTuple):
    """A path and its risk. `path` is empty if there is no way; `warning` names a threat that it could not go round."""

    path: tuple[Point, ...] = ()
    warning: Text | None = None


def known_ways(world: World) -> Mask:
    inside = world.the(Inside)
    seen = world.get(inside.plan, Seen).tiles.cells > 0
    ways: Mask = walkable(world, inside.plan) & seen & ~_obstacles(world, inside.plan)
    for (x, y), _ in _known_bands(world, inside.plan):
        ways[y, x] = False
    for shunned in routing_on(world, inside.plan).shunned:
        ways &= ~shunned
    ways[inside.y, inside.x] = True
    return ways


def route_to(world: World, goal: Point) -> Route:
    ways = known_ways(world)
    return _route(world, ways, _mask_of_point(goal, ways))


@derived
def route_to_unexplored(world: World) -> Route:
    """Return the route to the edge of what has been seen, or into a room that has only been looked into."""
    ways = known_ways(world)
    return _route(world, ways, ways & _unexplored(world))


@derived
def warned_goals(world: World) -> list[tuple[Text, Mask]]:
    """Return each warning, with the tiles to which a walk deserves it."""
    plan, warned = world.the(Inside).plan, []
    if threats := threats_to_party(world):
        ways = known_ways(world)
        settled = np.zeros_like(ways)
        for allowed, warning, passed in _detours(world, ways, threats):
            reached = reachable_from(allowed, party_point(world))
            goals = (reached | (with_neighbours(reached) & ~ways)) & ~settled
            settled |= goals
            if passed and not passed.was_left:
                goals[passed.point[1], passed.point[0]] = False  # Whoever walks up to a new enemy means to fight it.
            if warning:
                warned.append((warning, goals))
    return warned + _stairs_to_threats(world, plan)


def obstacle_to(world: World, goal: Point | None) -> Text | None:
    """Name the first band, thing, locked door or shunned tile on the way to a tile, or else to the unexplored."""
    plan, ways = world.the(Inside).plan, known_ways(world)
    seen, locked_stairs = world.get(plan, Seen).tiles, np.zeros_like(ways)
    names: dict[Point, Text] = {}
    for shunned in routing_on(world, plan).shunned:
        for y, x in np.argwhere(shunned & (seen.cells > 0)).tolist():
            names[x, y], ways[y, x] = Text(world.content[Tile][tile_at(world, plan, (x, y))].name), True
    for entity, at in fixtures_with(world, plan, At):
        leads_away = world.has(entity, Exit) or are_open_stairs(world, entity)
        if seen[at.x, at.y] and not leads_away and (name := fixture_name(world, entity)):
            names[at.x, at.y], ways[at.y, at.x] = name, True
            locked_stairs[at.y, at.x] = world.has(entity, Stairs)
    goals = _mask_of_point(goal, ways) if goal else (ways & _unexplored(world)) | locked_stairs
    return next((names[point] for point in shortest_path(ways, party_point(world), goals) if point in names), None)


def _route(world: World, ways: Mask, goals: Mask) -> Route:
    if not (threats := threats_to_party(world)):
        return Route(_path_round_sleepers(world, ways, goals))
    for allowed, warning, _ in _detours(world, ways, threats):
        if path := _path_round_sleepers(world, allowed, goals & (allowed == ways)):
            return Route(path, warning)
    return Route()


def _detours(world: World, ways: Mask, threats: list[Threat]) -> Iterator[tuple[Mask, Text | None, Threat | None]]:
    """Yield the tiles to walk on, best first: clear of all threats, in sight of one, through one's lair, or any."""
    x, y = party_point(world)

    def avoiding(*areas: Mask) -> Mask:
        allowed = ways.copy()
        for area in areas:
            allowed &= ~area
        allowed[y, x] = True
        return allowed

    yield avoiding(*(threat.area for threat in threats)), None, None
    but_one = [(passed, [threat.area for threat in threats if threat is not passed]) for passed in threats]
    for passed, others in (one for one in but_one if not one[0].is_ground):
        yield avoiding(passed.area & passed.lair, *others), text("warning.in_sight", band=passed.name), passed
    for passed, others in but_one:
        yield avoiding(*others), passed.warning, passed
    if len(threats) > 1:
        yield ways, threats[-1].warning if threats[-1].is_ground else Text("warning.several_bands"), None


def _path_round_sleepers(world: World, ways: Mask, goals: Mask) -> tuple[Point, ...]:
    """Return the path to the nearest goal. It passes by a known sleeper, or over a token, only if it must."""
    start, plan = party_point(world), world.the(Inside).plan
    bands = _known_bands(world, plan)
    if avoided := [token for _, token in tokens_on(world, plan) if token.is_avoided and not token.is_hidden]:
        clear = ways.copy()
        for token in avoided:
            clear[token.y, token.x] = (token.x, token.y) == start
        if shortest_path(clear & ways, start, goals):
            ways = clear & ways
    if sleepers := [point for point, band in bands if band.aggression == ASLEEP]:
        quiet = ways.copy()
        for x, y in sleepers:
            quiet[max(0, y - 1) : y + 2, max(0, x - 1) : x + 2] = False
        quiet[start[1], start[0]] = True
        if path := shortest_path(quiet, start, goals & (quiet == ways)):
            return tuple(path)
    return tuple(shortest_path(ways, start, goals))


@derived
def _stairs_to_threats(world: World, plan: Entity) -> list[tuple[Text, Mask]]:
    warned = []
    for entity, stairs in fixtures_with(world, plan, Stairs):
        if are_open_stairs(world, entity) and not are_unused_stairs(world, entity):
            end = world.get(stairs.to, At)
            for threat in threats_on(world, end.plan):
                if threat.area[end.y - 1 : end.y + 2, end.x - 1 : end.x + 2].any():
                    warned.append((threat.warning, _mask_of_point(point_of(world, entity), walkable(world, plan))))
    return warned


def _mask_of_point(point: Point, like: Mask) -> Mask:
    mask = np.zeros_like(like)
    mask[point[1], point[0]] = True
    return mask


def _unexplored(world: World) -> Mask:
    inside = world.the(Inside)
    tiles: Mask = _unvisited(world, inside.plan) | with_neighbours(world.get(inside.plan, Seen).tiles.cells == 0)
    tiles[inside.y, inside.x] = False
    return tiles


@derived
def _unvisited(world: World, plan: Entity) -> Mask:
    floor = world.get(plan, Plan)
    numbers = (number for number, room in enumerate(floor.rooms, 1) if not world.get(room, Room).is_visited)
    return cells_among(floor.room_numbers, tuple(numbers))


@derived
def _obstacles(world: World, plan: Entity) -> Mask:
    """Return the tiles of all that stops the party but bands, which move and may be lost from sight."""
    blocked = np.zeros(world.get(plan, Plan).tiles.cells.shape, np.bool_)
    for entity, at in fixtures_with(world, plan, At):
        blocked[at.y, at.x] |= not world.has(entity, Band) and stops_the_party(world, entity)
    return blocked


@derived
def _known_bands(world: World, plan: Entity) -> list[tuple[Point, Band]]:
    return [
        (point_of(world, one), band) for one, band in fixtures_with(world, plan, Band) if is_position_known(world, one)
    ]
