"""The commands that move the party on a plan: `step`, `walk` to a chosen tile, and `explore`."""

from collections.abc import Iterator

from engine import ROOT, Bounds, Entity, Offer, Refusal, System, Text, World, command, offers, on, text
from engine.grid.paths import UNREACHABLE, distances_from
from engine.grid.points import DIRECTIONS, Point, steps_between
from engine.scenes.interpreter import Scene
from engine.values.frozen import frozen
from game.rules.castle.components import Approached, At, Exploring, Inside, Plan, Room, Seen, Thing, Walking
from game.rules.castle.events import Bumped
from game.rules.castle.movement.known_fixtures import (
    are_open_stairs,
    are_unused_stairs,
    fixture_name,
    room_beyond,
    stops_the_party,
)
from game.rules.castle.movement.party_placement import put_party, written_room
from game.rules.castle.movement.quiet_steps import take_quiet_steps
from game.rules.castle.movement.routes import known_ways, obstacle_to, route_to, route_to_unexplored, warned_goals
from game.rules.castle.plan_queries import (
    fixtures_with,
    party_point,
    point_of,
    room_at,
    routing_on,
    set_tile,
    standing_on,
    tile_at,
)
from game.rules.land.content import Tile
from game.rules.land.travel import heading_of

MOST_STEPS_A_WALK = 400


@command("step")
@frozen
class TakeStep:
    dx: int
    dy: int


@command("walk")
@frozen
class Walk:
    """Walk to a tile that has been seen, or up to what stands on it."""

    x: int
    y: int


@command("explore")
@frozen
class Explore:
    """Walk to the nearest unseen or unvisited part of this floor."""


def has_news(world: World) -> bool:
    """Return whether this command has told the players anything but that they took the stairs."""
    return any(not line.secret and line.text.id != "news.stairs" for line in world.news)


def _why_not_explore(world: World) -> Text:
    """Name the stairs that have not been taken, and what is in the way of the rest of the castle."""
    plan = world.the(Inside).plan
    seen, obstacle, way_on = world.get(plan, Seen).tiles, obstacle_to(world, None), None
    for entity, at in fixtures_with(world, plan, At):
        if are_unused_stairs(world, entity) and seen[at.x, at.y]:
            if route_to(world, (at.x, at.y)).path:
                way_on = fixture_name(world, entity)
            else:
                obstacle = obstacle or obstacle_to(world, (at.x, at.y))
    blocked = text("barred.way_on_blocked", thing=obstacle) if obstacle else None
    if not way_on:
        return blocked or Text("barred.all_explored")
    stairs = text("barred.only_stairs", stairs=way_on)
    return text("barred.two_reasons", first=stairs, second=blocked) if blocked else stairs


def _stairs_destination(world: World, entity: Entity) -> Text | None:
    """Return the name of the known room that these stairs lead to, or None."""
    if not are_open_stairs(world, entity) or are_unused_stairs(world, entity):
        return None
    return text("detail.stairs_to", room=Text(written_room(world, room_beyond(world, entity)).name))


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
    return any(stops_the_party(world, entity) for entity in standing_on(world, plan, point))


def _step(world: World, point: Point) -> bool:
    """Step onto a tile, and return whether the party bumped into something instead."""
    plan = world.the(Inside).plan
    for entity in reversed(standing_on(world, plan, point)):
        if stops_the_party(world, entity):
            world.emit(Bumped(entity))
            return True
    if opened := world.content[Tile][tile_at(world, plan, point)].opens_to:
        set_tile(world, At(plan, *point), opened)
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
    def offer_explore(self, world: World, _prompt: Exploring) -> Iterator[Offer]:
        path, warning = route_to_unexplored(world)
        yield Offer(Explore(), Text("do.explore"), barred=None if path else _why_not_explore(world), warning=warning)

    @on(Explore)
    def explore(self, world: World, _explore: Explore) -> None:
        world.push(Walking(route_to_unexplored(world).path, MOST_STEPS_A_WALK, is_exploring=True))

    @offers(Walk, during=Exploring)
    def offer_walk(self, world: World, _prompt: Exploring, wanted: Walk | None = None) -> Iterator[Offer]:
        """Offer walks to the fixtures and rooms that are worth naming, though any seen tile is accepted.

        This room's and unused stairs come first, then the nearest.
        """
        inside = world.the(Inside)
        floor, seen = world.get(inside.plan, Plan), world.get(inside.plan, Seen).tiles
        free = {"x": Bounds(0, seen.width - 1), "y": Bounds(0, seen.height - 1)}
        if wanted:
            yield Offer(wanted, Text("menu.walk"), free=free)
            return
        here, warned = party_point(world), warned_goals(world)
        reach = distances_from(known_ways(world), [here])

        approached = {point_of(world, entity) for entity, _ in fixtures_with(world, inside.plan, Approached)}

        def offer(x: int, y: int, label: Text, *menu: Text, detail: Text | None = None) -> Offer:
            warning = next((warning for warning, goals in warned if goals[y, x]), None)
            return Offer(
                Walk(x, y), label, menu, detail, warning, tags=("visited",) * ((x, y) in approached), free=free
            )

        far: list[tuple[int, Entity, At, Text, Entity]] = []
        for entity, at in fixtures_with(world, inside.plan, At):
            if not seen[at.x, at.y] or (at.x, at.y) == here or not (name := fixture_name(world, entity)):
                continue
            if (distance := reach[max(at.y - 1, 0) : at.y + 2, max(at.x - 1, 0) : at.x + 2].min()) == UNREACHABLE:
                continue
            if (room := _room_of(world, entity, floor)) is None or room == inside.room:
                yield offer(at.x, at.y, text("do.approach", thing=name), detail=_stairs_destination(world, entity))
            else:
                far.append((distance, entity, at, name, room))
        for _, entity, at, name, room in sorted(far, key=lambda one: (not are_unused_stairs(world, one[1]), one[0])):
            if world.get(room, Room).is_visited:
                name = text("do.walk_to", thing=name, room=Text(written_room(world, room).name))
            if are_unused_stairs(world, entity):
                yield offer(at.x, at.y, text("do.approach", thing=name))
            else:
                yield offer(at.x, at.y, name, Text("menu.walk"), detail=_stairs_destination(world, entity))
        for entity in floor.rooms:
            listed_room = world.get(entity, Room)
            if (
                listed_room.is_visited
                and reach[listed_room.y, listed_room.x] < UNREACHABLE
                and (listed_room.x, listed_room.y) != here
            ):
                name = Text(written_room(world, entity).name)
                yield offer(listed_room.x, listed_room.y, name, Text("menu.walk"), Text("menu.rooms"))

    @on(Walk)
    def walk(self, world: World, walk: Walk) -> None:
        goal = (walk.x, walk.y)
        if not world.get(world.the(Inside).plan, Seen).tiles[goal] or not _can_step(world, goal):
            raise Refusal(Text("barred.no_way"))
        if path := route_to(world, goal).path:
            world.push(Walking(path, len(path)))
        elif obstacle := obstacle_to(world, goal):
            raise Refusal(text("barred.way_blocked", thing=obstacle))
        else:
            raise Refusal(Text("barred.no_way"))

    @on(Walking)
    def continue_walk(self, world: World, walking: Walking) -> None:
        """Take a walk's next steps.

        It stops as soon as anything has been told, so that the player can read it and think again.
        """
        is_over = has_news(world) or not walking.steps_left or not world.has(ROOT, Inside)
        if not is_over and walking.path:
            walking = take_quiet_steps(world, walking)
        path = () if is_over else walking.path
        if walking.is_exploring and not is_over and not (path and _is_worth_reaching(world, path[-1])):
            onward = route_to_unexplored(world)
            path = () if onward.warning else onward.path  # The player was asked only about the first route.
        if path and not (steps_between(path[0], party_point(world)) == 1 and _can_step(world, path[0])):
            path = ()  # A scene on the way has moved the party or changed the plan.
        if not path or walking.steps_left == 1:
            world.finish(Walking)
        else:
            world.set(world.current(Walking)[0], Walking(path[1:], walking.steps_left - 1, walking.is_exploring))
        if path and _step(world, path[0]) and (walk := world.nearest(Walking)):
            world.drop(walk[0])

    @offers(TakeStep, during=Exploring)
    def offer_step(self, world: World, _prompt: Exploring) -> Iterator[Offer]:
        """Offer the steps. Where a rule of the map follows them, each names its tile, for those with no picture."""
        (x, y), plan = party_point(world), world.the(Inside).plan
        is_stepwise = routing_on(world, plan).is_stepwise
        for dx, dy in DIRECTIONS:
            if _can_step(world, point := (x + dx, y + dy)):
                ground = Text(world.content[Tile][tile_at(world, plan, point)].name) if is_stepwise else None
                yield Offer(TakeStep(dx, dy), heading_of(dx, dy), (Text("menu.step"),), ground)

    @on(TakeStep)
    def step(self, world: World, step: TakeStep) -> None:
        x, y = party_point(world)
        _step(world, (x + step.dx, y + step.dy))

    @on(Bumped)
    def use_thing(self, world: World, bumped: Bumped) -> None:
        if thing := world.find(bumped.entity, Thing):
            world.set(bumped.entity, Approached())
            world.push(Scene(thing.scene, subject=bumped.entity))
