"""Where anybody is, and where there is room, for mods that put things on the map."""

import numpy as np

from engine import ROOT, Entity, World
from game.rules.castle.components import At, Inside, Plan, Room, Token
from game.rules.castle.plan_queries import fixtures_with, open_ground, room_at
from game.rules.field.components import Field, OnField
from game.rules.heroes.components import Hero


def position_of(world: World, who: Entity) -> At | None:
    """Return the tile of the party (`ROOT`), a hero, a hazard on the field, a band or a token; None on the road."""
    if place := world.find(who, OnField):
        return At(world.the(Field).plan, place.x, place.y)
    found = world.find(ROOT, Inside) if who == ROOT or world.has(who, Hero) else world.find(who, Token)
    return At(found.plan, found.x, found.y) if found else world.find(who, At)


def room_of(world: World, at: At) -> Entity | None:
    """Return the room that a tile is in, or None for one between rooms."""
    return room_at(world, at.plan, (at.x, at.y)) if (at.x, at.y) in world.get(at.plan, Plan).tiles else None


def free_tiles(world: World, room: Entity) -> list[At]:
    """Return the tiles of a room that can be stood on and have nobody and nothing on them, row by row."""
    plan = world.get(room, Room).plan
    floor = world.get(plan, Plan)
    ground = open_ground(world, plan) & (floor.room_numbers.cells == floor.rooms.index(room) + 1)
    others = [ROOT, *(one for one, _ in (*fixtures_with(world, plan, At), *world.every(Token), *world.every(OnField)))]
    taken = {position_of(world, one) for one in others}
    return [at for y, x in np.argwhere(ground).tolist() if (at := At(plan, x, y)) not in taken]
