"""Turns a castle's layout into entities, on first entry."""

from dataclasses import replace

import numpy as np

from engine import Entity, World
from engine.ecs.store import Key
from engine.grid.tiles import Grid
from engine.scenes.counters import set_counter
from game.rules.castle.components import (
    At,
    Chest,
    Creeping,
    Darkness,
    Door,
    Exit,
    Fixtures,
    Home,
    Plan,
    Room,
    Seen,
    Sleeper,
    Sometimes,
    Spellproof,
    Stairs,
    Thing,
)
from game.rules.castle.content import Adventure, WrittenRoom
from game.rules.castle.generation.floors import Passageway
from game.rules.castle.generation.layout import CastleLayout, lay_out
from game.rules.castle.generation.twists_and_treasure import Holdings, holdings_of
from game.rules.castle.plan_queries import place
from game.rules.combat.components import Band, Branches
from game.rules.core.units import ASLEEP


def build_castle(world: World, site: str) -> Entity:
    """Spawn a castle's plans, rooms, doors and fixtures, and return its exit."""
    adventure = world.content[Adventure][site]
    holdings = holdings_of(world.content, world.seed, site)
    layout = lay_out(world.content, world.seed, site)
    for twist in holdings.twists:
        set_counter(world, f"{site}.{twist}", 1)

    rooms = {key: world.ensure(f"room:{site}/{key}") for key in adventure.rooms}
    for floor in layout.floors.values():
        plan = world.spawn(
            Plan(floor.legend, Grid(floor.tiles), Grid(floor.room_numbers), tuple(rooms[key] for key in floor.rooms)),
            Seen(Grid(np.zeros_like(floor.tiles))),
            Darkness(tuple(number for number, key in enumerate(floor.rooms, 1) if adventure.rooms[key].dark)),
            Fixtures(),
        )
        for key in floor.rooms:
            world.set(rooms[key], Room(key, plan, *layout.spaces[key].centre))
            _spawn_fixtures(world, site, key, plan, layout, holdings)
    for way in layout.ways:
        _spawn_doors(world, way, rooms)
    entrance = world.get(rooms[adventure.entrance], Room)
    return place(world, world.spawn(Key(f"exit:{site}"), Exit()), At(entrance.plan, *layout.exit))


def _spawn_fixtures(world: World, site: str, key: str, plan: Entity, layout: CastleLayout, holdings: Holdings) -> None:
    room: WrittenRoom = world.content[Adventure][site].rooms[key].dealt(holdings.twists)

    def put(name: str, *components: object) -> None:
        spot, written = layout.spots[key, name], room.fixtures()[name]
        entity = place(world, world.spawn(Key(f"fixture:{site}/{name}"), *components), At(plan, *spot))
        if written.if_ or written.unless:
            world.set(entity, Sometimes(world.ensure(f"room:{site}/{key}"), name, *spot))
            world.remove(entity, At)

    for name, band in room.bands.items():
        if holdings.includes(band.twist):
            branches = Branches(None, band.won, band.routed, band.fled, band.captured)
            cards = tuple(band.hazards.items())
            put(
                name,
                Band(name, cards, branches, band.name, band.scene, band.aggression, changes=tuple(band.as_.items())),
                *[Sleeper(band.wakes_to, band.woken)] * (band.wakes_to != ASLEEP),
                *[Creeping()] * band.creeps,
                Home(*layout.spots[key, name]),
            )
    for name, chest in room.chests.items():
        if holdings.includes(chest.twist):
            put(name, Chest(holdings.chests[name].coins, holdings.chests[name].items, chest.scene))
    for name, thing in room.things.items():
        if holdings.includes(thing.twist):
            put(name, Thing(thing.name, thing.look, thing.scene))


def _spawn_doors(world: World, way: Passageway, rooms: dict[str, Entity]) -> None:
    """Spawn a way's doors: one where a corridor was written, or one at each end of stairs and secret ways."""
    is_twinned = way.is_stairs or (way.doorway.kind == "secret" and way.ends[0] != way.ends[1])
    ends = [world.spawn() for _ in range(2 if is_twinned else 1)]
    for side, end in enumerate(ends):
        room = world.get(rooms[way.rooms[side]], Room)
        twin = ends[1 - side] if is_twinned else None
        joined = (way.rooms[side], way.rooms[1 - side])
        world.set(end, Door(way.doorway.kind, joined, way.doorway.key, way.doorway.scene, twin, way.style))
        if way.doorway.spellproof:
            world.set(end, Spellproof())
        place(world, end, At(room.plan, *way.ends[side]))
        if way.stairs and twin:
            world.set(end, Stairs(twin, way.stairs[side]))
    for key, end in zip(way.rooms, (ends[0], ends[-1]), strict=True):
        room = world.get(rooms[key], Room)
        world.set(rooms[key], replace(room, doors=(*room.doors, end)))
