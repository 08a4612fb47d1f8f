"""The party's echo, which walks its trail some steps behind. It holds down plates, and draws off those who listen."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import numpy as np

from engine import ROOT, Entity, Flow, PassageId, Scene, System, Text, Verb, World, behaviour, component, on
from engine.grid.points import DIRECTIONS, Mask, Point, steps_between
from engine.grid.tiles import cells_among
from engine.packs.content import Within
from engine.values.frozen import frozen
from game.rules.castle.components import At, Door, Home, Inside, Plan, Room
from game.rules.castle.content import DoorStyle
from game.rules.castle.events import Bumped, Imperilling, Overlaying, PartyMoved
from game.rules.castle.plan_queries import fixtures_with, named_in_castle, party_point, point_of, set_tile, walkable
from game.rules.castle.verbs import Bar, Open
from game.rules.core.units import TileId
from game.rules.map_rules.paces import count_paces

HEARING = 3


@component("base.Echo")
@behaviour
@frozen
class Echo(Verb):
    """Gives the party's room an echo for each of these numbers of steps. It stays on the room.

    `met` plays when the party walks into one. The barred door to the room `gate` is open while the party and its
    echoes stand on all the tiles `plates`. The bands `listeners` follow an echo, and find whoever comes next to them.
    """

    echo: tuple[Annotated[int, Within(2, 20)], ...]
    met: PassageId | None = None
    plates: TileId | None = None
    gate: str | None = None
    listeners: tuple[str, ...] = ()

    def scene_flow(self) -> Flow:
        return Flow(calls=[self.met])


@component("base.Trail")
@frozen
class Trail:
    """On the root: the party's latest steps in a room with an echo, in order, and whether they hold its gate."""

    room: Entity
    points: tuple[tuple[int, int], ...]
    is_holding: bool = False


def echoes_on(points: tuple[Point, ...], lags: tuple[int, ...], ahead: int = 0) -> list[Point]:
    """Return where the echoes of a trail are, or will be after a step.

    >>> echoes_on(((1, 1), (2, 1), (3, 1)), (2, 3)), echoes_on(((1, 1), (2, 1), (3, 1)), (2, 3), ahead=1)
    ([(1, 1)], [(2, 1), (1, 1)])
    """
    return [points[ahead - lag - 1] for lag in lags if lag - ahead < len(points)]


def groping_step(free: Mask, start: Point, echoes: list[Point], home: Point) -> Point:
    """Return a listener's step: straight up to an echo that it hears, or else home. It finds no way round things."""
    if any(steps_between(start, echo) == 1 for echo in echoes):
        return start
    x, y = next((echo for echo in echoes if steps_between(start, echo) <= HEARING), home)
    steps = [(start[0] + dx, start[1] + dy) for dx, dy in DIRECTIONS if free[start[1] + dy, start[0] + dx]]
    return min([start, *steps], key=lambda step: (step[0] - x) ** 2 + (step[1] - y) ** 2)


def floor_of(world: World, room: Entity) -> Mask:
    plan = world.get(room, Room).plan
    floor = world.get(plan, Plan)
    mask: Mask = cells_among(floor.room_numbers, (floor.rooms.index(room) + 1,)) & walkable(world, plan)
    return mask


def _listeners(world: World, echo: Echo) -> Iterator[Entity]:
    return (
        band for name in echo.listeners if (band := named_in_castle(world, "fixture", name)) and world.has(band, At)
    )


def _within_reach(world: World, room: Entity) -> list[Point]:
    floor, bands = floor_of(world, room), _listeners(world, world.get(room, Echo))
    around = ((x + dx, y + dy) for x, y in (point_of(world, band) for band in bands) for dx, dy in DIRECTIONS)
    return [(x, y) for x, y in around if floor[y, x]]


def _keep(world: World, trail: Trail) -> None:
    """Keep a trail, and raise or drop its room's gate.

    A gate stays up once the party is under it, or if there are too few echoes to hold it without the party.
    """
    echo, room = world.get(trail.room, Echo), world.get(trail.room, Room)
    door = next((door for door in room.doors if echo.gate in world.get(door, Door).rooms), None)
    if door and echo.gate:
        floor, way = world.get(room.plan, Plan), world.get(door, Door)
        is_plate = cells_among(floor.tiles, tuple(n for n, tile in enumerate(floor.legend) if tile == echo.plates))
        plates = [(x, y) for y, x in np.argwhere(is_plate & floor_of(world, trail.room)).tolist()]
        is_held = {*trail.points[-1:], *echoes_on(trail.points, echo.echo)}.issuperset(plates)
        if is_held and way.kind == "barred":
            world.emit(Open((room.key, echo.gate)))
            set_tile(world, world.get(door, At), world.content[DoorStyle][way.style].open)
            trail = replace(trail, is_holding=len(plates) <= len(echo.echo))
            world.tell(Text("echo.gate_rises" if trail.is_holding else "echo.gate_stays"), "gain")
        elif trail.is_holding and party_point(world) == point_of(world, door):
            trail = replace(trail, is_holding=False)
            world.tell(Text("echo.gate_stays"), "gain")
        elif trail.is_holding and not is_held:
            world.emit(Bar((room.key, echo.gate)))
            trail = replace(trail, is_holding=False)
            world.tell(Text("echo.gate_drops"))
    world.set(ROOT, trail)


def _trail_here(world: World) -> Trail | None:
    trail = world.find(ROOT, Trail)
    return trail if trail and trail.room == world.the(Inside).room else None


class EchoSystem(System):
    @on(Echo)
    def give_echo(self, world: World, echo: Echo) -> None:
        if (inside := world.find(ROOT, Inside)) and inside.room:
            world.set(inside.room, echo)
            count_paces(world, inside.plan)
            _keep(world, replace(_trail_here(world) or Trail(inside.room, ()), points=(party_point(world),)))

    @on(PartyMoved)
    def follow(self, world: World, moved: PartyMoved) -> None:
        room, end = world.the(Inside).room, (moved.end.x, moved.end.y)
        if (left := world.find(ROOT, Trail)) and (left.room != room or not moved.is_step):
            _keep(world, replace(left, points=()))
            world.remove(ROOT, Trail)
        if not room or not (echo := world.find(room, Echo)):
            return
        trail = _trail_here(world) or Trail(room, ())
        points = (*trail.points, end)[-max(echo.echo, default=0) - 1 :]
        if moved.start != moved.end and end in echoes_on(trail.points, echo.echo) + echoes_on(points, echo.echo):
            points = (end,)
            world.tell(Text("echo.met"), "harm")
            world.push(Scene(echo.met or "", subject=room))
        _keep(world, replace(trail, points=points))
        for band in _listeners(world, echo) if moved.is_step else ():
            if steps_between(point_of(world, band), end) <= 1:
                world.emit(Bumped(band))
                return
            free, home = floor_of(world, room), world.get(band, Home)
            for _, at in fixtures_with(world, moved.end.plan, At):
                free[at.y, at.x] = False
            step = groping_step(free, point_of(world, band), echoes_on(points, echo.echo), (home.x, home.y))
            world.set(band, At(moved.end.plan, *step))

    @on(Bumped)
    def catch_up(self, world: World, bumped: Bumped) -> None:
        """Let the echo die away while the party is busy, so that it can leave a dead end."""
        if world.has(ROOT, Inside) and (trail := _trail_here(world)) and not world.has(bumped.entity, Door):
            _keep(world, replace(trail, points=trail.points[-1:]))

    @on(Imperilling)
    def warn(self, world: World, perils: Imperilling) -> None:
        if trail := _trail_here(world):
            lags = world.get(trail.room, Echo).echo
            reach = _within_reach(world, trail.room)
            perils.lasting.append((Text("echo.warning_reach"), reach))
            perils.passing.append((Text("echo.warning_reach"), reach))
            perils.passing.append(
                (Text("echo.warning"), echoes_on(trail.points, lags) + echoes_on(trail.points, lags, 1))
            )

    @on(Overlaying)
    def show(self, world: World, drawn: Overlaying) -> None:
        if trail := _trail_here(world):
            lags = world.get(trail.room, Echo).echo
            drawn.overlays += [
                (Text("echo.reach"), "echo_reach", _within_reach(world, trail.room)),
                (Text("echo.trail"), "echo_trail", list(dict.fromkeys(trail.points[-max(lags, default=1) : -1]))),
                (Text("echo.echo"), "echo", echoes_on(trail.points, lags)),
            ]
