"""How scenes and conditions change a plan: who is on it, what the ground is, and where it is dark."""

from dataclasses import replace

import numpy as np

from engine import ROOT, Entity, System, World, answers, on
from engine.ecs.derived import derived
from engine.grid.points import Mask, Point
from engine.grid.tiles import Grid
from engine.scenes.interpreter import Scene, all_hold
from game.rules.castle import verbs
from game.rules.castle.components import (
    At,
    Creeping,
    Darkness,
    Door,
    Exploring,
    Ground,
    HazardsStir,
    Home,
    Inside,
    Plan,
    Room,
    Sometimes,
)
from game.rules.castle.content import Adventure, WrittenFixture
from game.rules.castle.hazard_reactions import WatchSystem
from game.rules.castle.movement.party_placement import written_room
from game.rules.castle.plan_queries import (
    fixtures_of,
    free_spot_near,
    look_around,
    named_in_castle,
    party_point,
    place,
    with_tile,
)
from game.rules.combat.components import Band, Unfinished
from game.rules.combat.meetings.bands import disband
from game.rules.core.units import HOSTILE
from game.rules.land.content import Tile
from game.rules.story import conditions


def _fixture(world: World, name: str) -> Entity | None:
    return world.current(Scene)[1].subject if name == "them" else named_in_castle(world, "fixture", name)


def _rooms(world: World, names: tuple[str, ...]) -> list[Entity]:
    return [room for name in names if (room := named_in_castle(world, "room", name))]


def _put_near(world: World, entity: Entity, plan: Entity, spot: Point) -> None:
    is_taken = (plan, spot) == (world.the(Inside).plan, party_point(world)) or world.having(At(plan, *spot))
    place(world, entity, At(plan, *(free_spot_near(world, plan, spot) if is_taken else spot)))


def _go_home(world: World, band: Entity) -> None:
    """Put a band back on its home tile. One calmed in mid-chase would otherwise block a doorway for good."""
    at, home = world.get(band, At), world.find(band, Home)
    if home and (at.x, at.y) != (home.x, home.y):
        world.remove(band, At)
        _put_near(world, band, at.plan, (home.x, home.y))


@derived
def _conditional_fixtures(world: World, site: str, plan: Entity) -> list[tuple[Entity, Sometimes, WrittenFixture]]:
    rooms = world.content[Adventure][site].rooms
    return [
        (entity, sometimes, rooms[world.get(sometimes.room, Room).key].fixtures()[sometimes.name])
        for entity in fixtures_of(world, plan)
        if (sometimes := world.find(entity, Sometimes))
    ]


def _update_presence(world: World) -> bool:
    """Put conditional fixtures on the plan or take them off. Return whether any has appeared."""
    inside, has_come = world.the(Inside), False
    for entity, sometimes, written in _conditional_fixtures(world, inside.adventure, inside.plan):
        scene = Scene("", subject=entity)
        is_there = all_hold(world, written.if_, scene) and not any(world.ask(one, scene) for one in written.unless)
        if not is_there:
            world.remove(entity, At)
        elif not world.has(entity, At):
            _put_near(world, entity, inside.plan, (sometimes.x, sometimes.y))
            if band := world.find(entity, Band):
                world.set(entity, replace(band, is_noticed=False))
            has_come = True
    return has_come


class PresenceSystem(System):
    """Keeps a band, chest or thing on the plan only while its conditions hold. They are tested between scenes."""

    before = (WatchSystem,)

    @on(HazardsStir)
    def update_in_new_room(self, world: World, stir: HazardsStir) -> None:
        if stir.in_new_room and world.has(ROOT, Inside):
            _update_presence(world)

    @on(Exploring)
    def update_after_scene(self, world: World, _prompt: Exploring) -> None:
        if _update_presence(world):
            world.push(HazardsStir())


class FixtureSystem(System):
    @on(verbs.Temper)
    def set_aggression(self, world: World, verb: verbs.Temper) -> None:
        for name, aggression in verb.temper.items():
            if (entity := _fixture(world, name)) and (band := world.find(entity, Band)):
                world.set(entity, replace(band, aggression=aggression))
                world.remove(entity, Unfinished)
                if aggression != HOSTILE and world.has(entity, At) and not world.has(entity, Creeping):
                    _go_home(world, entity)

    @on(verbs.Remove)
    def remove_fixture(self, world: World, verb: verbs.Remove) -> None:
        if entity := _fixture(world, verb.remove):
            if world.has(entity, Band):
                disband(world, entity)
            elif not world.has(entity, Door):
                world.remove(entity, At, Sometimes)

    @answers(conditions.Present)
    def is_present(self, world: World, condition: conditions.Present, _scene: Scene) -> bool:
        return world.has(_fixture(world, condition.present), At)


def _retiled(world: World, floor: Plan, room: Entity | None, old: str, new: str) -> Plan:
    """Return a plan with the `old` tiles of a room, or of no room, made `new`.

    A landmark can become a plain tile or one of its own size.
    """
    old_size, new_size = world.content[Tile][old].size, world.content[Tile][new].size
    if old not in floor.legend or new_size not in (old_size, (1, 1)):
        return floor
    pieces = new_size[0] * new_size[1]
    legend = floor.legend if new in floor.legend else (*floor.legend, *[new] * pieces)
    tiles, is_here = floor.tiles.cells.copy(), floor.room_numbers.cells == (floor.rooms.index(room) + 1 if room else 0)
    for piece in range(old_size[0] * old_size[1]):
        tiles[is_here & (floor.tiles.cells == legend.index(old) + piece)] = legend.index(new) + piece % pieces
    return replace(floor, legend=legend, tiles=Grid(tiles))


class RoomChangeSystem(System):
    @on(verbs.Reground)
    def change_ground(self, world: World, verb: verbs.Reground) -> None:
        """Replace the tiles that are a room's ground, and leave its furniture."""
        for name, tile in verb.ground.items():
            for room in _rooms(world, (name,)):
                plan = world.get(room, Room).plan
                floor, number = with_tile(world.get(plan, Plan), tile)
                old = world.find(room, Ground) or Ground(Grid(self._written_ground(world, room, floor)))
                tiles = np.where(old.tiles.cells, number, floor.tiles.cells).astype(np.uint8)
                world.set(room, old)
                world.set(plan, replace(floor, tiles=Grid(tiles)))

    @on(verbs.Retile)
    def change_tiles(self, world: World, verb: verbs.Retile) -> None:
        for name, changes in verb.retile.items():
            for room in _rooms(world, (name,)):
                plan = world.get(room, Room).plan
                for old, new in changes.items():
                    world.set(plan, _retiled(world, world.get(plan, Plan), room, old, new))
                look_around(world)

    @on(verbs.Rescenery)
    def change_scenery(self, world: World, verb: verbs.Rescenery) -> None:
        if inside := world.find(ROOT, Inside):
            for old, new in verb.rescenery.items():
                world.set(inside.plan, _retiled(world, world.get(inside.plan, Plan), None, old, new))
            look_around(world)

    def _written_ground(self, world: World, room: Entity, floor: Plan) -> Mask:
        is_ground = floor.tiles.cells == with_tile(floor, written_room(world, room).ground)[1]
        mask: Mask = is_ground & (floor.room_numbers.cells == floor.rooms.index(room) + 1)
        return mask

    @on(verbs.Lighten)
    @on(verbs.Darken)
    def change_light(self, world: World, verb: verbs.Lighten | verbs.Darken) -> None:
        is_dark = isinstance(verb, verbs.Darken)
        for room in _rooms(world, verb.darken if isinstance(verb, verbs.Darken) else verb.light):
            plan = world.get(room, Room).plan
            number = world.get(plan, Plan).rooms.index(room) + 1
            others = [other for other in world.get(plan, Darkness).rooms if other != number]
            world.set(plan, Darkness(tuple(others + [number] * is_dark)))
            look_around(world)
