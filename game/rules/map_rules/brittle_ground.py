"""Ground that breaks behind the party, as thin ice does, so that each crossing spends the way."""

from collections.abc import Iterator
from dataclasses import field, replace

from engine import ROOT, Entity, Offer, System, Text, World, command, component, offers, on
from engine.grid.paths import reachable_from
from engine.grid.points import DIRECTIONS, Mask, Point
from engine.grid.tiles import cells_among
from engine.packs.content import behaviour
from engine.scenes.interpreter import Scene
from engine.scenes.verbs import Flow, PassageId, SimpleVerb, Verb
from engine.values.frozen import frozen
from game.rules.castle.components import At, Exploring, Inside, Plan
from game.rules.castle.events import PartyMoved, Routing
from game.rules.castle.plan_queries import named_in_castle, party_point, set_tile, tile_at, walkable
from game.rules.core.units import TileId
from game.rules.land.events import NewDay


@behaviour
@frozen
class MakeBrittle(Verb):
    """From now on, each `brittle` tile of this floor turns into its value when the party leaves it.

    `ducking` plays when the party has no step left, or swims for it. `cleared` has a passage for a room whose last
    brittle tile has gone, and `adrift` for a fixture whose ground has been broken all the way round.
    """

    brittle: dict[TileId, TileId]
    ducking: PassageId
    cleared: dict[str, PassageId] = field(default_factory=dict)
    adrift: dict[str, PassageId] = field(default_factory=dict)

    def scene_flow(self) -> Flow:
        return Flow(schedules=[self.ducking, *self.cleared.values(), *self.adrift.values()])


@behaviour
@frozen
class Refreeze(SimpleVerb):
    """Makes the broken ground of this floor whole again, as each morning does."""

    refreeze: bool


@component("base.Brittle")
@frozen
class Brittle:
    """On a plan: what `brittle` said, where the party stood then, and each `broken` square with its first tile."""

    breaks: tuple[tuple[TileId, TileId], ...]
    ducking: PassageId
    cleared: tuple[tuple[str, PassageId], ...]
    adrift: tuple[tuple[str, PassageId], ...]
    shore: tuple[int, int]
    broken: tuple[tuple[int, int, TileId], ...] = ()


@command("swim")
@frozen
class Swim:
    """Give up a crossing, and take the ducking."""


def _brittle_tiles(world: World, plan: Entity) -> Mask:
    floor, breaks = world.get(plan, Plan), dict(world.get(plan, Brittle).breaks)
    return cells_among(floor.tiles, tuple(number for number, tile in enumerate(floor.legend) if tile in breaks))


def _is_adrift(world: World, plan: Entity, start: Point) -> bool:
    """Return whether the piece of ground under a point has only broken squares at its sides. Corners hold nothing."""
    ground, broken = walkable(world, plan), {(x, y) for x, y, _ in world.get(plan, Brittle).broken}
    piece, passed = [start], {start}
    for x, y in piece:
        for side in ((x + dx, y + dy) for dx, dy in DIRECTIONS[:4]):
            if not ground[side[1], side[0]]:
                if side not in broken:
                    return False
            elif side not in passed:
                passed.add(side)
                piece.append(side)
    return True


def _passages_earned(world: World, left: At) -> Iterator[Scene]:
    """Yield the scenes that the breaking of this square sets off."""
    brittle, floor = world.get(left.plan, Brittle), world.get(left.plan, Plan)
    number = floor.room_numbers[left.x, left.y]
    for name, passage in brittle.cleared:
        room = named_in_castle(world, "room", name)
        is_here = number > 0 and floor.rooms[number - 1] == room
        if is_here and not (_brittle_tiles(world, left.plan) & (floor.room_numbers.cells == number)).any():
            yield Scene(passage, subject=room)
    for name, passage in brittle.adrift:
        at = world.find(fixture := named_in_castle(world, "fixture", name), At)
        if at and at.plan == left.plan and _is_adrift(world, left.plan, (at.x, at.y)):
            yield Scene(passage, subject=fixture)


def _make_whole(world: World, plan: Entity) -> None:
    brittle = world.get(plan, Brittle)
    for x, y, tile in brittle.broken:
        set_tile(world, At(plan, x, y), tile)
    world.set(plan, replace(brittle, broken=()))


class BrittleGroundSystem(System):
    @on(MakeBrittle)
    def make_brittle(self, world: World, verb: MakeBrittle) -> None:
        if inside := world.find(ROOT, Inside):
            broken = before.broken if (before := world.find(inside.plan, Brittle)) else ()
            watched = tuple(verb.cleared.items()), tuple(verb.adrift.items())
            breaks = tuple(verb.brittle.items())
            world.set(inside.plan, Brittle(breaks, verb.ducking, *watched, party_point(world), broken))

    @on(Routing)
    def keep_walks_off(self, world: World, routing: Routing) -> None:
        if world.has(routing.plan, Brittle):
            routing.is_stepwise = True
            routing.shunned.append(_brittle_tiles(world, routing.plan))

    @on(PartyMoved)
    def break_behind(self, world: World, moved: PartyMoved) -> None:
        left, plan = moved.start, moved.start.plan
        if not moved.is_step or not (brittle := world.find(plan, Brittle)):
            return
        breaks, tile, scenes = dict(brittle.breaks), tile_at(world, plan, (left.x, left.y)), list[Scene]()
        if tile in breaks:
            if all((x, y) != (left.x, left.y) for x, y, _ in brittle.broken):
                world.set(plan, replace(brittle, broken=(*brittle.broken, (left.x, left.y, tile))))
            set_tile(world, left, breaks[tile])
            scenes += _passages_earned(world, left)
        ground, (x, y) = walkable(world, plan), party_point(world)
        if not scenes and not any(ground[y + dy, x + dx] for dx, dy in DIRECTIONS):
            scenes.append(Scene(brittle.ducking))
        world.push(*scenes)

    @offers(Swim, during=Exploring)
    def offer_swim(self, world: World, _prompt: Exploring) -> Iterator[Offer]:
        """Offer the ducking wherever no firm ground leads ashore, so that nobody is ever stranded."""
        plan = world.the(Inside).plan
        if brittle := world.find(plan, Brittle):
            firm = reachable_from(walkable(world, plan) & ~_brittle_tiles(world, plan), brittle.shore)
            x, y = party_point(world)
            if not firm[y - 1 : y + 2, x - 1 : x + 2].any():
                yield Offer(Swim(), Text("do.swim"), warning=Text("warning.swim"))

    @on(Swim)
    def swim(self, world: World, _swim: Swim) -> None:
        world.push(Scene(world.get(world.the(Inside).plan, Brittle).ducking))

    @on(Refreeze)
    def refreeze(self, world: World, verb: Refreeze) -> None:
        if verb.refreeze and (inside := world.find(ROOT, Inside)) and world.has(inside.plan, Brittle):
            _make_whole(world, inside.plan)

    @on(NewDay)
    def refreeze_overnight(self, world: World, _morning: NewDay) -> None:
        for plan, _ in world.every(Brittle):
            _make_whole(world, plan)
