"""What a plan looks like beyond its tiles: where the sky is over it, and what a room shows behind a battle."""

from collections import Counter
from functools import lru_cache

import numpy as np

from engine import Entity, Grid, World
from engine.ecs.derived import derived
from engine.grid.points import Mask, with_neighbours
from engine.grid.tiles import cells_among
from game.client.model import LookView, SceneryView
from game.rules.castle.components import Darkness, Plan, Room
from game.rules.castle.movement.party_placement import is_open_to_the_sky
from game.rules.castle.plan_queries import walkable
from game.rules.core.view.looks import look_of


@derived
def under_the_sky(world: World, plan: Entity) -> Mask | None:
    """Return the tiles that the sky lights, or None if no room of this floor is lit by it."""
    floor = world.get(plan, Plan)
    numbers = tuple(number for number, room in enumerate(floor.rooms, 1) if _is_sunlit(world, room))
    return _sky(floor.room_numbers, numbers, Grid(walkable(world, plan).view(np.uint8))) if numbers else None


def _is_sunlit(world: World, room: Entity) -> bool:
    plan = world.get(room, Room).plan
    is_dark = world.get(plan, Plan).rooms.index(room) + 1 in world.get(plan, Darkness).rooms
    return is_open_to_the_sky(world, room) and not is_dark


@lru_cache(maxsize=8)
def _sky(room_numbers: Grid, sunlit: tuple[int, ...], ground: Grid) -> Mask:
    """Return all but the other rooms, the passages between those, and the walls that have only them beside."""
    is_between = room_numbers.cells == 0
    ways, yards = is_between & ground.cells.view(np.bool_), cells_among(room_numbers, sunlit)
    outdoors = _along(yards, ways)
    indoors = _along(~is_between & ~yards, ways & ~outdoors)
    return np.asarray(~indoors & (with_neighbours(outdoors) | ~with_neighbours(indoors)))


def _along(start: Mask, ways: Mask) -> Mask:
    """Return these tiles and all the ways that lead from them."""
    while (more := with_neighbours(start) & ways & ~start).any():
        start = start | more
    return start


@derived
def scenery_of(world: World, room: Entity) -> SceneryView:
    """Return what a room is made of."""
    placed = world.get(room, Room)
    floor = world.get(placed.plan, Plan)
    number = floor.rooms.index(room) + 1
    inside = floor.room_numbers.cells == number

    def looks(tiles: Mask) -> tuple[LookView, ...]:
        names = Counter(floor.legend[kind] for kind in floor.tiles.cells[tiles].tolist())
        return tuple(look_of(world, name) for name, _ in names.most_common() if name != "void")

    is_dark = number in world.get(placed.plan, Darkness).rooms
    around = with_neighbours(inside) & ~inside
    return SceneryView(placed.key, looks(inside), looks(around), is_open_to_the_sky(world, room), is_dark)
