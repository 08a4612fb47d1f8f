"""The tiles of the land around its roads."""

import numpy as np
from numpy.typing import NDArray

from engine.grid.points import Point
from engine.grid.tiles import Grid
from engine.turns.dice import Stream
from game.rules.land.content import LAND_TILES
from game.rules.land.generation.roads import RoadMap

MEADOW, FOREST, HILLS, MARSH, RIVER, ROAD, BRIDGE = range(len(LAND_TILES))


def paint_land(seed: str, roads: RoadMap, ford: Point | None) -> tuple[Grid, list[str]]:
    """Return the land's tiles, and the terrain around each stop. The river runs past `ford`, if there is one."""
    stream = Stream(seed, "terrain")
    height, damp = (3 * _noise(stream, roads, 8) + _noise(stream, roads, 3) for _ in range(2))
    tiles = np.full((roads.height, roads.width), MEADOW, dtype=np.uint8)
    tiles[damp > _percentile(damp, 52)] = FOREST
    tiles[height > _percentile(height, 82)] = HILLS
    tiles[height < _percentile(height, 12)] = MARSH
    terrains = [LAND_TILES[tiles[y, x]] for x, y in roads.points]

    source = (ford[0] + 1, ford[1]) if ford else (roads.width // 2, roads.height // 2)
    for rows in (range(source[1], roads.height), range(source[1], -1, -1)):
        x = source[0]
        for y in rows:
            tiles[y, x] = RIVER
            x = min(max(x + stream.pick((-1, 0, 0, 1)), 0), roads.width - 1)
            tiles[y, x] = RIVER
    for x, y in set(roads.tiles):
        tiles[y, x] = BRIDGE if tiles[y, x] == RIVER else ROAD
    return Grid(tiles), terrains


def _noise(stream: Stream, roads: RoadMap, scale: int) -> NDArray[np.int64]:
    """Return random heights from 0 to 255, set `scale` tiles apart and blended linearly."""
    rows, columns = roads.height // scale + 2, roads.width // scale + 2
    knots = np.array([[stream.below(256) for _ in range(columns)] for _ in range(rows)], dtype=np.int64)
    (row, down), (column, right) = np.divmod(np.arange(roads.height), scale), np.divmod(np.arange(roads.width), scale)
    across = knots[:, column] * (scale - right) + knots[:, column + 1] * right
    blended: NDArray[np.int64] = across[row] * (scale - down)[:, None] + across[row + 1] * down[:, None]
    return blended // (scale * scale)


def _percentile(values: NDArray[np.int64], percent: int) -> int:
    """Return the value that this share of the land lies below, so that every seed has some of each terrain."""
    return int(np.sort(values, axis=None)[values.size * percent // 100])
