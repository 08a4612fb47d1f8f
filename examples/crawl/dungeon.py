"""Digs each floor, and fills it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from engine import ROOT, Begin, Grid, System, World, on, text

from .components import Asleep, Fighter, Floor, Hero, Kind, Place, Turn

WIDTH, HEIGHT, DEEPEST, SIGHT = 41, 25, 4, 6
MONSTERS = {
    "rat": Fighter(4, 4, armour=7, damage=3),
    "goblin": Fighter(8, 8, armour=9, damage=6),
    "skeleton": Fighter(12, 12, armour=11, damage=8),
    "ogre": Fighter(20, 20, armour=8, damage=10),
    "wyrm": Fighter(36, 36, armour=12, damage=12),
}
LOOT = ("potion", "potion", "scroll", "whetstone", "mail")


@dataclass(frozen=True)
class Descended:
    depth: int


def floor_plan(lot: Callable[[int, int], int]) -> tuple[Grid, list[tuple[int, int]]]:
    """Twelve rooms along a winding way, with one short cut. Gives the ground, and the rooms' middles in order."""
    ground = np.zeros((HEIGHT, WIDTH), np.uint8)
    cells = [(column, 2 - row if column % 2 else row) for column in range(4) for row in range(3)]
    rooms = [(10 * column + lot(4, 6), 8 * row + lot(3, 5)) for column, row in cells]
    for x, y in rooms:
        ground[y - lot(1, 2) : y + lot(2, 3), x - lot(2, 3) : x + lot(3, 4)] = 1
    short_cut = 3 * lot(0, 2) + 1
    for (x, y), (to_x, to_y) in [*pairwise(rooms), (rooms[short_cut], rooms[short_cut + 3])]:
        ground[y, min(x, to_x) : max(x, to_x) + 1] = ground[min(y, to_y) : max(y, to_y) + 1, to_x] = 1
    return Grid(ground), rooms[::-1] if lot(0, 1) else rooms


def in_sight(world: World) -> Grid:
    return world.the(Floor).ground.seen_from(world.get(world.the(Hero).body, Place).at, SIGHT)


class Dungeon(System):
    @on(Begin)
    def begin(self, world: World, _begin: Begin) -> None:
        world.set(ROOT, Hero(world.spawn(Kind("hero"), Fighter(24, 24, armour=11, damage=6))))
        world.emit(Descended(1))
        world.push(Turn())

    @on(Descended)
    def dig(self, world: World, down: Descended) -> None:
        def lot(low: int, high: int) -> int:
            return low + world.random(f"floor {down.depth}", high - low + 1)

        hero, (ground, rooms) = world.the(Hero).body, floor_plan(lot)
        for left_behind in (entity for entity, _ in world.every(Place) if entity != hero):
            world.despawn(left_behind)
        for number, (x, y) in enumerate(rooms[1:], start=1):
            is_lair = down.depth == DEEPEST and number == len(rooms) - 1
            if is_lair or lot(0, 2):
                name = "wyrm" if is_lair else list(MONSTERS)[lot(max(0, down.depth - 2), min(down.depth, 3))]
                world.spawn(Kind(name), MONSTERS[name], Asleep(), Place((x + lot(-2, 2), y - 1)))
            if lot(0, 2) == 0:
                world.spawn(Kind(LOOT[lot(0, len(LOOT) - 1)]), Place((x + lot(-2, 2), y + 1)))
        world.spawn(Kind("ember" if down.depth == DEEPEST else "stairs"), Place(rooms[-1]))
        world.set(hero, Place(rooms[0]))
        world.set(ROOT, Floor(down.depth, ground, explored=Grid(np.zeros_like(ground.cells))))
        world.tell(text(f"floor.{down.depth}"), "story")

    @on(Turn)
    def remember(self, world: World, _turn: Turn) -> None:
        floor = world.the(Floor)
        world.set(ROOT, replace(floor, explored=Grid(floor.explored.cells | in_sight(world).cells)))
