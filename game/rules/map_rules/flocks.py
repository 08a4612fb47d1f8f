"""Things that step away from the party, as sheep do, and so can be driven into a pen or past a peril."""

from collections.abc import Callable
from dataclasses import field
from typing import Annotated

from engine import ROOT, Entity, System, Text, World, component, on, text
from engine.grid.points import Point, steps_between
from engine.packs.content import Within, behaviour
from engine.scenes.interpreter import Scene
from engine.scenes.verbs import Flow, PassageId, SimpleVerb, Verb
from engine.values.frozen import frozen
from game.rules.castle.components import At, Inside, Room, Thing, Walking
from game.rules.castle.events import PartyMoved, Routing
from game.rules.castle.plan_queries import (
    fixtures_with,
    free_spot_near,
    in_sight,
    named_in_castle,
    open_ground,
    party_point,
    point_of,
    room_at,
    tile_at,
)
from game.rules.core.units import TileId

COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
"""The directions in turn, so that neighbours in the list are 45° apart."""


@behaviour
@frozen
class Flock(Verb):
    """Makes these things run from a party that steps within `shy` of them, `runs` squares at a time, in `rooms`.

    One that comes onto a tile of `pens` stays there, and one that comes onto a tile of `perils` goes back to where it
    began. Either plays its passage, with the thing as `them`.
    """

    flock: tuple[str, ...]
    rooms: tuple[str, ...]
    pens: dict[TileId, PassageId]
    perils: dict[TileId, PassageId] = field(default_factory=dict)
    shy: Annotated[int, Within(1, 6)] = 2
    runs: Annotated[int, Within(1, 30)] = 1

    def scene_flow(self) -> Flow:
        return Flow(schedules=[*self.pens.values(), *self.perils.values()])


@behaviour
@frozen
class SendHome(SimpleVerb):
    """Puts one of a flock, by id or as `them`, back where it began."""

    send_home: str


@component("base.Shy")
@frozen
class Shy:
    """On a thing that is not yet penned: what `flock` said of it, and its `home`."""

    rooms: tuple[str, ...]
    pens: tuple[tuple[TileId, PassageId], ...]
    perils: tuple[tuple[TileId, PassageId], ...]
    within: int
    runs: int
    home: tuple[int, int]


def heading_away(party: Point, start: Point) -> int:
    """Return the index in `COMPASS` of the way straight from the party. It is diagonal only on a true diagonal."""
    dx, dy = start[0] - party[0], start[1] - party[1]
    return COMPASS.index((((dx > 0) - (dx < 0)) * (abs(dx) >= abs(dy)), ((dy > 0) - (dy < 0)) * (abs(dy) >= abs(dx))))


def flight(party: Point, start: Point, runs: int, kind_of: Callable[[Point], str]) -> Point:
    """Return where a fright ends. `kind_of` says whether a square is `free`, `shut`, a `pen` or a `peril`.

    It goes straight away if it can, and else swerves by 45° or by 90°: into a pen by choice, and never into a peril.
    """

    def onward(point: Point, heading: int) -> Point:
        return point[0] + COMPASS[heading % 8][0], point[1] + COMPASS[heading % 8][1]

    def appeal(heading: int) -> tuple[bool, int]:
        x, y = point = onward(start, heading)
        return kind_of(point) == "pen", (x - party[0]) ** 2 + (y - party[1]) ** 2

    away = heading_away(party, start)
    for turn in (0, 1, 2):
        barred = ("shut", "peril") if turn else ("shut",)
        if headings := [one for one in (away - turn, away + turn) if kind_of(onward(start, one)) not in barred]:
            heading, end = max(headings, key=appeal), start
            for _ in range(runs):
                if (kind := kind_of(onward(end, heading))) != "shut":
                    end = onward(end, heading)
                if kind != "free":
                    break
            return end
    return start


def squares_for(world: World, animal: Entity) -> Callable[[Point], str]:
    """Return the `kind_of` that `flight` needs. A pen or a peril need not be walkable."""
    shy, plan = world.get(animal, Shy), world.get(animal, At).plan
    ground = open_ground(world, plan)
    kinds = {tile: "pen" for tile, _ in shy.pens} | {tile: "peril" for tile, _ in shy.perils}

    def kind_of(point: Point) -> str:
        room = world.find(room_at(world, plan, point), Room)
        if room is None or room.key not in shy.rooms or any(one != animal for one in world.having(At(plan, *point))):
            return "shut"
        return kinds.get(tile_at(world, plan, point), "free" if ground[point[1], point[0]] else "shut")

    return kind_of


def _send_home(world: World, animal: Entity) -> None:
    plan, home = world.get(animal, At).plan, world.get(animal, Shy).home
    world.remove(animal, At)
    world.set(animal, At(plan, *free_spot_near(world, plan, home)))


def _take_fright(world: World, animal: Entity) -> None:
    shy, plan, kind_of = world.get(animal, Shy), world.get(animal, At).plan, squares_for(world, animal)
    end = flight(party_point(world), point_of(world, animal), shy.runs, kind_of)
    kind, tile = kind_of(end), tile_at(world, plan, end)
    if kind == "peril" and world.nearest(Walking):
        # The player chose where the walk ends, and not this step of it. The line stops the walk.
        world.tell(text("news.flock_balks", thing=Text(world.get(animal, Thing).name)))
    elif kind == "peril":
        _send_home(world, animal)
        world.push(Scene(dict(shy.perils)[tile], subject=animal))
    else:
        world.set(animal, At(plan, *end))
        if kind == "pen":
            world.remove(animal, Shy)
            world.push(Scene(dict(shy.pens)[tile], subject=animal))


class FlockSystem(System):
    @on(Flock)
    def make_shy(self, world: World, verb: Flock) -> None:
        pens, perils = tuple(verb.pens.items()), tuple(verb.perils.items())
        for animal in (named_in_castle(world, "fixture", name) for name in verb.flock):
            if animal and world.has(animal, Thing) and world.has(animal, At):
                home = before.home if (before := world.find(animal, Shy)) else point_of(world, animal)
                world.set(animal, Shy(verb.rooms, pens, perils, verb.shy, verb.runs, home))

    @on(SendHome)
    def send_home(self, world: World, verb: SendHome) -> None:
        name = verb.send_home
        animal = world.current(Scene)[1].subject if name == "them" else named_in_castle(world, "fixture", name)
        if animal and world.has(ROOT, Inside) and world.has(animal, Shy) and world.has(animal, At):
            _send_home(world, animal)

    @on(Routing)
    def ask_for_steps(self, world: World, routing: Routing) -> None:
        routing.is_stepwise |= bool(fixtures_with(world, routing.plan, Shy))

    @on(PartyMoved)
    def scatter(self, world: World, moved: PartyMoved) -> None:
        """Move those who are near and in sight. The farthest go first, and so make room for the others."""
        near = [
            (steps, animal)
            for animal, shy in (fixtures_with(world, moved.end.plan, Shy) if moved.is_step else ())
            if 0 < (steps := steps_between(point_of(world, animal), party_point(world))) <= shy.within
        ]
        for _, animal in sorted(near, key=lambda one: -one[0]):
            if in_sight(world)[point_of(world, animal)[::-1]]:
                _take_fright(world, animal)
