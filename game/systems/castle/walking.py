"""Steps on the plan: one at a time, to a chosen tile, or on to whatever has not been seen."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine import ROOT, Bounds, Entity, Offer, Refusal, System, Text, World, command, offers, on, text
from engine.derived import derived
from engine.grid import (
    DIRECTIONS,
    UNREACHABLE,
    Mask,
    Point,
    cells_among,
    distances_from,
    shortest_path,
    steps_between,
    with_neighbours,
)
from engine.scenes import Scene
from game.components.castle import At, Chest, Creeping, Door, Exit, Inside, Plan, Room, Seen, Stairs, Thing
from game.components.combat import Band, Unfinished
from game.components.steps import Exploring, Walking
from game.content.land import Tile
from game.content.terms import ASLEEP
from game.systems.castle.doors import is_shut_fast
from game.systems.castle.ground import (
    SIGHT,
    fixtures_with,
    in_sight,
    is_obstacle,
    party_point,
    point_of,
    room_at,
    set_tile,
    tile_at,
    walkable,
)
from game.systems.castle.moving import put_party, written_room
from game.systems.events import Bumped
from game.systems.land.travel import heading_of
from game.systems.naming import name_of

MOST_STEPS_A_WALK = 400


@command("step")
@dataclass(frozen=True, slots=True)
class TakeStep:
    dx: int
    dy: int


@command("walk")
@dataclass(frozen=True, slots=True)
class Walk:
    """To a tile that has been seen, or up to what stands on it."""

    x: int
    y: int


@command("explore")
@dataclass(frozen=True, slots=True)
class Explore:
    """To the nearest unseen or unvisited part of this floor."""


def is_placed(world: World, band: Entity) -> bool:
    """Whether the party knows where a band stands. One that creeps is lost as soon as it is out of sight."""
    if not world.has(band, Creeping):
        return world.get(band, Band).is_noticed
    x, y = point_of(world, band)
    return steps_between((x, y), party_point(world)) <= SIGHT and bool(in_sight(world)[y, x])


def fixture_name(world: World, entity: Entity) -> Text | None:
    """None for what the party would not walk up to on purpose."""
    if thing := world.find(entity, Thing):
        return Text(thing.name)
    if world.has(entity, Band):
        return name_of(world, entity) if is_placed(world, entity) else None
    if chest := world.find(entity, Chest):
        return None if chest.is_open else Text("name.chest")
    if world.has(entity, Exit):
        return Text("name.exit")
    if (door := world.find(entity, Door)) and door.kind != "secret":
        if is_shut_fast(door):
            return Text("name.locked_door")
        return Text("name.stairs") if world.has(entity, Stairs) else None
    return None


def _stops_the_party(world: World, entity: Entity) -> bool:
    if door := world.find(entity, Door):
        return door.kind != "secret" and (is_shut_fast(door) or world.has(entity, Stairs))
    return is_obstacle(world, entity) or world.has(entity, Exit)


@derived
def _obstacles(world: World, plan: Entity) -> Mask:
    """All but bands, which move and may be lost from sight."""
    blocked = np.zeros(world.get(plan, Plan).tiles.cells.shape, np.bool_)
    for entity, at in fixtures_with(world, plan, At):
        blocked[at.y, at.x] |= not world.has(entity, Band) and _stops_the_party(world, entity)
    return blocked


@derived
def _placed_bands(world: World, plan: Entity) -> list[tuple[Point, Band]]:
    return [(point_of(world, one), band) for one, band in fixtures_with(world, plan, Band) if is_placed(world, one)]


def known_ways(world: World) -> Mask:
    inside = world.the(Inside)
    seen = world.get(inside.plan, Seen).tiles.cells > 0
    ways: Mask = walkable(world, inside.plan) & seen & ~_obstacles(world, inside.plan)
    for (x, y), _ in _placed_bands(world, inside.plan):
        ways[y, x] = False
    ways[inside.y, inside.x] = True
    return ways


def _quiet_path(world: World, ways: Mask, goals: Mask) -> list[Point]:
    """To the nearest goal. It passes next to a known sleeper only when there is no other way."""
    start, bands = party_point(world), _placed_bands(world, world.the(Inside).plan)
    if sleepers := [point for point, band in bands if band.aggression == ASLEEP]:
        quiet = ways.copy()
        for x, y in sleepers:
            quiet[max(0, y - 1) : y + 2, max(0, x - 1) : x + 2] = False
        quiet[start[1], start[0]] = True
        if path := shortest_path(quiet, start, goals & (quiet == ways)):
            return path
    return shortest_path(ways, start, goals)


def _path_to(world: World, goal: Point) -> list[Point]:
    if not _can_step(world, goal):
        return []
    goals = np.zeros_like(ways := known_ways(world))
    goals[goal[1], goal[0]] = True
    return _quiet_path(world, ways, goals)


@derived
def _unvisited(world: World, plan: Entity) -> Mask:
    floor = world.get(plan, Plan)
    numbers = (number for number, room in enumerate(floor.rooms, 1) if not world.get(room, Room).is_visited)
    return cells_among(floor.room_numbers, tuple(numbers))


@derived
def _path_to_the_unknown(world: World) -> list[Point]:
    """To the edge of what has been seen, or into a room that has only been looked into."""
    inside, ways = world.the(Inside), known_ways(world)
    goals = ways & (_unvisited(world, inside.plan) | with_neighbours(world.get(inside.plan, Seen).tiles.cells == 0))
    goals[inside.y, inside.x] = False
    return _quiet_path(world, ways, goals)


def _back_into_danger(world: World, path: list[Point]) -> Text | None:
    plan = world.the(Inside).plan
    for entity, _ in fixtures_with(world, plan, Unfinished):
        lair = room_at(world, plan, point_of(world, entity))
        if lair and any(room_at(world, plan, point) == lair for point in path):
            return text("warning.back_to", band=name_of(world, entity))
    return None


def _is_worth_reaching(world: World, goal: Point) -> bool:
    plan, (x, y) = world.the(Inside).plan, goal
    room = world.find(room_at(world, plan, goal), Room)
    around = world.get(plan, Seen).tiles.cells[y - 1 : y + 2, x - 1 : x + 2]
    return bool(room and not room.is_visited) or 0 in around.tobytes()


def _can_step(world: World, point: Point) -> bool:
    plan = world.the(Inside).plan
    tile = world.content[Tile].get(tile_at(world, plan, point))
    if tile is not None and tile.walkable:
        return True
    return any(_stops_the_party(world, entity) for entity in world.having(At(plan, *point)))


def _step(world: World, point: Point) -> bool:
    """Whether the party walked into something instead."""
    plan = world.the(Inside).plan
    for entity in reversed(world.having(At(plan, *point))):
        if _stops_the_party(world, entity):
            world.emit(Bumped(entity))
            return True
    if tile_at(world, plan, point) == "door":
        set_tile(world, At(plan, *point), "open_door")
    put_party(world, plan, point, is_last=True)
    return False


def _room_of(world: World, entity: Entity, floor: Plan) -> Entity | None:
    if number := floor.room_numbers[point_of(world, entity)]:
        return floor.rooms[number - 1]
    sides = [room for room in floor.rooms if entity in world.get(room, Room).doors]
    here = world.the(Inside).room
    # A band that has given chase may stand in a corridor, which is no room's.
    return min(sides, key=lambda room: (room != here, not world.get(room, Room).is_visited), default=None)


class WalkingSystem(System):
    @offers(Explore, during=Exploring)
    def the_unknown(self, world: World, _prompt: Exploring) -> Iterator[Offer]:
        path = _path_to_the_unknown(world)
        barred = None if path else Text("barred.all_explored")
        yield Offer(Explore(), Text("do.explore"), barred=barred, warning=_back_into_danger(world, path))

    @on(Explore)
    def explore(self, world: World, _explore: Explore) -> None:
        world.push(Walking((), MOST_STEPS_A_WALK, is_exploring=True))

    @offers(Walk, during=Exploring)
    def landmarks(self, world: World, _prompt: Exploring) -> Iterator[Offer]:
        """Any seen tile will do; these are worth naming. Those of this room come first, the rest by distance."""
        inside = world.the(Inside)
        floor, seen = world.get(inside.plan, Plan), world.get(inside.plan, Seen).tiles
        free = {"x": Bounds(0, seen.width - 1), "y": Bounds(0, seen.height - 1)}
        here = party_point(world)
        reach = distances_from(known_ways(world), [here])
        far: list[tuple[int, At, Text, Entity]] = []
        for entity, at in fixtures_with(world, inside.plan, At):
            if not seen[at.x, at.y] or (at.x, at.y) == here or not (name := fixture_name(world, entity)):
                continue
            if (distance := reach[max(at.y - 1, 0) : at.y + 2, max(at.x - 1, 0) : at.x + 2].min()) == UNREACHABLE:
                continue
            if (room := _room_of(world, entity, floor)) is None or room == inside.room:
                yield Offer(Walk(at.x, at.y), text("do.approach", thing=name), free=free)
            else:
                far.append((distance, at, name, room))
        for _, at, name, room in sorted(far, key=lambda landmark: landmark[0]):
            if world.get(room, Room).is_visited:
                name = text("do.walk_to", thing=name, room=Text(written_room(world, room).name))
            yield Offer(Walk(at.x, at.y), name, (Text("menu.walk"),), free=free)
        for entity in floor.rooms:
            room_ = world.get(entity, Room)
            if room_.is_visited and reach[room_.y, room_.x] < UNREACHABLE and (room_.x, room_.y) != here:
                name = Text(written_room(world, entity).name)
                yield Offer(Walk(room_.x, room_.y), name, (Text("menu.walk"), Text("menu.rooms")), free=free)

    @on(Walk)
    def walk(self, world: World, walk: Walk) -> None:
        goal = (walk.x, walk.y)
        if not world.get(world.the(Inside).plan, Seen).tiles[goal] or not (path := _path_to(world, goal)):
            raise Refusal(Text("barred.no_way"))
        world.push(Walking(tuple(path), len(path)))

    @on(Walking)
    def walk_on(self, world: World, walking: Walking) -> None:
        """A walk stops as soon as anything has been told, so that the player can read it and think again."""
        is_over = any(not line.secret for line in world.news) or not walking.steps_left or not world.has(ROOT, Inside)
        path = () if is_over else walking.path
        if walking.is_exploring and not is_over and not (path and _is_worth_reaching(world, path[-1])):
            path = tuple(_path_to_the_unknown(world))
        if path and not (steps_between(path[0], party_point(world)) == 1 and _can_step(world, path[0])):
            path = ()  # A scene on the way has moved the party or changed the plan.
        if not path or walking.steps_left == 1:
            world.finish(Walking)
        else:
            world.set(world.current(Walking)[0], Walking(path[1:], walking.steps_left - 1, walking.is_exploring))
        if path and _step(world, path[0]) and (walk := world.nearest(Walking)):
            world.drop(walk[0])

    @offers(TakeStep, during=Exploring)
    def directions(self, world: World, _prompt: Exploring) -> Iterator[Offer]:
        x, y = party_point(world)
        for dx, dy in DIRECTIONS:
            if _can_step(world, (x + dx, y + dy)):
                yield Offer(TakeStep(dx, dy), heading_of(dx, dy), (Text("menu.step"),))

    @on(TakeStep)
    def step(self, world: World, step: TakeStep) -> None:
        x, y = party_point(world)
        _step(world, (x + step.dx, y + step.dy))

    @on(Bumped)
    def use_thing(self, world: World, bumped: Bumped) -> None:
        if thing := world.find(bumped.entity, Thing):
            world.push(Scene(thing.scene, subject=bumped.entity))
