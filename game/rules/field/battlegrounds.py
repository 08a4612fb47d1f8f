"""Makes the ground for a battle that has no plan to be fought on, as on a road."""

import numpy as np

from engine import Entity, Grid, World
from engine.grid.points import DIRECTIONS, Point
from engine.turns.dice import Stream
from game.rules.castle.components import Darkness, Fixtures, Plan, Seen
from game.rules.core.location import is_outdoors, terrain_of
from game.rules.field.content import INDOORS, OUTDOORS, Battleground

WIDTH, HEIGHT = 15, 11
HOME, LAIR = (4, 5), (10, 5)


def terrain_here(world: World) -> str:
    """Return the id of the battleground for the party's place."""
    if not is_outdoors(world):
        return INDOORS
    terrain = terrain_of(world) or OUTDOORS
    return terrain if terrain in world.content[Battleground] else OUTDOORS


def make_plan(world: World, key: str) -> Entity:
    """Spawn a plan that depends only on the seed, the terrain and `key`."""
    written = world.content[Battleground][terrain_here(world)]
    tiles = _lay_out(written, Stream(world.seed, f"battleground {key}"))
    legend = tuple(dict.fromkeys(("void", *tiles.values())))
    cells = np.zeros((HEIGHT + 2, WIDTH + 2), np.uint8)
    for (x, y), tile in tiles.items():
        cells[y, x] = legend.index(tile)
    plan = Plan(legend, Grid(cells), Grid(np.zeros_like(cells)), ())
    return world.spawn(plan, Seen(Grid(cells > 0)), Darkness(()), Fixtures())


def _lay_out(written: Battleground, stream: Stream) -> dict[Point, str]:
    """Return the tiles. A winding road from side to side is kept clear, so the two sides can always meet."""
    tiles = {(x, y): written.ground for y in range(1, HEIGHT + 1) for x in range(1, WIDTH + 1)}
    road, y = [], HOME[1]
    for x in range(1, WIDTH + 1):
        is_straight = x in (HOME[0], LAIR[0])
        y = HOME[1] if is_straight else min(max(y + stream.pick((-1, 0, 0, 0, 1)), HOME[1] - 1), HOME[1] + 1)
        road += [(x, y), (x, y + 1)]
    tiles |= dict.fromkeys(road, written.road or written.ground)
    free = [point for point in tiles if point not in road]
    for tile, size in written.pools:
        # Pools lie near the middle, where the fight is.
        edge = stream.dealt([(x, y) for x, y in free if abs(y - HOME[1]) <= 3 and 2 < x < WIDTH - 1], 1)
        for _ in range(size):
            if edge := [point for point in edge if point in free]:
                free.remove(point := stream.pick(edge))
                tiles[point] = tile
                edge += [(point[0] + dx, point[1] + dy) for dx, dy in DIRECTIONS[:4]]
    scattered = [tile for tile, count in written.scatter.items() for _ in range(count)]
    return tiles | dict(zip(stream.dealt(free, len(scattered)), scattered, strict=False))
