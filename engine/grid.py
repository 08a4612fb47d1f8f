"""Tile arrays, field of view and paths. Arrays are indexed `[y, x]`; points are `(x, y)`."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

Point = tuple[int, int]
Mask = NDArray[np.bool_]
Distances = NDArray[np.int32]

# Ties between equally short paths are broken in this order: straight steps first.
DIRECTIONS: tuple[Point, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
UNREACHABLE = int(np.iinfo(np.int32).max)


class Grid:
    """A read-only array of bytes that a component may hold."""

    __slots__ = ("cells",)

    def __init__(self, cells: NDArray[np.uint8] | Mask) -> None:
        self.cells: NDArray[np.uint8] = cells.astype(np.uint8, order="C")
        self.cells.flags.writeable = False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and np.array_equal(self.cells, other.cells)

    def __hash__(self) -> int:
        return hash(self.cells.tobytes())

    def __contains__(self, point: Point) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def __getitem__(self, point: Point) -> int:
        return int(self.cells[point[1], point[0]])

    @property
    def width(self) -> int:
        return int(self.cells.shape[1])

    @property
    def height(self) -> int:
        return int(self.cells.shape[0])

    def with_cell(self, point: Point, value: int) -> "Grid":
        cells = self.cells.copy()
        cells[point[1], point[0]] = value
        return Grid(cells)

    def seen_from(self, eye: Point, radius: int) -> "Grid":
        """1 for each cell in sight, where cells of 0 block it. Whoever can be seen can see back."""
        return Grid(field_of_view(self.cells != 0, eye, radius))

    def path(self, start: Point, goal: Point) -> list[Point]:
        """A shortest way in eight directions round the cells of 0, without `start`; empty if there is none.

        >>> Grid(np.array([[1, 0, 1], [1, 1, 1]], np.uint8)).path((0, 0), (2, 0))
        [(1, 1), (2, 0)]
        """
        return path_downhill(distances_from(self.cells != 0, [goal]), start)


def field_of_view(transparent: Mask, eye: Point, radius: int) -> Mask:
    """Symmetric shadow casting: whoever can be seen can see back. The round edge is cut here, in integers."""
    from tcod import constants, map

    x, y = eye
    top, left = max(y - radius, 0), max(x - radius, 0)
    near = np.s_[top : y + radius + 1, left : x + radius + 1]
    seen = map.compute_fov(transparent[near], (y - top, x - left), algorithm=constants.FOV_SYMMETRIC_SHADOWCAST)
    disc = _disc(radius)[top - y + radius :, left - x + radius :]
    visible = np.zeros(transparent.shape, dtype=np.bool_)
    visible[near] = seen & disc[: seen.shape[0], : seen.shape[1]]
    return visible


@cache
def _disc(radius: int) -> Mask:
    rows, columns = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    return np.asarray(rows * rows + columns * columns <= radius * radius + radius)


def distances_from(walkable: Mask, sources: Iterable[Point]) -> Distances:
    """A straight step costs 2 and a diagonal one 3."""
    return _distances(walkable.astype(np.int8).tobytes(), walkable.shape[1], tuple(sources)).copy()


@lru_cache(maxsize=8)
def _distances(walkable: bytes, width: int, sources: tuple[Point, ...]) -> Distances:
    """Cached, as the same way is sought to offer a walk, to accept it and to take it."""
    from tcod import path

    # Not tcod's dijkstra2d: it never frees its heap, which costs a bot some 30 MB a game.
    cost = np.frombuffer(walkable, dtype=np.int8).reshape(-1, width)
    finder = path.Pathfinder(path.SimpleGraph(cost=cost, cardinal=2, diagonal=3))
    distances: Distances = finder.distance
    for x, y in sources:
        distances[y, x] = 0
    finder.rebuild_frontier()
    finder.resolve()
    return distances


def path_downhill(distances: Distances, start: Point) -> list[Point]:
    """The steps from `start` to the nearest source; none if it is one, or is cut off."""
    height, width = distances.shape
    path: list[Point] = []
    best, least = start, distances.item(start[1], start[0])
    while True:
        x, y = best
        for dx, dy in DIRECTIONS:
            if 0 <= x + dx < width and 0 <= y + dy < height and (distance := distances.item(y + dy, x + dx)) < least:
                best, least = (x + dx, y + dy), distance
        if best == (x, y):
            return path
        path.append(best)


def steps_between(first: Point, second: Point) -> int:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))
