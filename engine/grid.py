"""Tile arrays and paths. Arrays are indexed `[y, x]`; points are `(x, y)`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from engine.sight import field_of_view as field_of_view

if TYPE_CHECKING:
    from tcod.path import Pathfinder

Point = tuple[int, int]
Mask = NDArray[np.bool_]
Distances = NDArray[np.int32]

# Ties between equally short paths are broken in this order: straight steps first.
DIRECTIONS: tuple[Point, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
STRAIGHT_STEP, DIAGONAL_STEP = 2, 3
UNREACHABLE = int(np.iinfo(np.int32).max)


class Grid:
    """A read-only array of bytes that a component may hold."""

    __slots__ = ("_data", "cells")

    def __init__(self, cells: NDArray[np.uint8] | Mask) -> None:
        self._data = cells.astype(np.uint8, copy=False).tobytes()
        self.cells: NDArray[np.uint8] = np.ndarray(cells.shape, np.uint8, self._data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._data == other._data and self.cells.shape == other.cells.shape

    def __hash__(self) -> int:
        return hash(self._data)

    def __contains__(self, point: Point) -> bool:
        height, width = self.cells.shape
        return bool(0 <= point[0] < width and 0 <= point[1] < height)

    def __getitem__(self, point: Point) -> int:
        return self.cells.item(point[1], point[0])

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
        return shortest_path(self.cells != 0, start, [goal])


@lru_cache(maxsize=16)
def cells_among(grid: Grid, values: tuple[int, ...]) -> Mask:
    """Read-only. Cached, as the same plan is asked at every step what can be walked on and seen through."""
    is_among = bytearray(256)
    for value in values:
        is_among[value] = True
    return np.ndarray(grid.cells.shape, np.bool_, grid.cells.tobytes().translate(is_among))


def distances_from(walkable: Mask, sources: Iterable[Point]) -> Distances:
    """A straight step costs 2 and a diagonal one 3."""
    return _spread(walkable, sources, None).copy()


def shortest_path(walkable: Mask, start: Point, goals: Iterable[Point] | Mask) -> list[Point]:
    """As `path_downhill` to the nearest goal, looking no farther from the goals than `start` is."""
    return path_downhill(_spread(walkable, goals, start), start)


def _spread(walkable: Mask, sources: Iterable[Point] | Mask, until: Point | None) -> Distances:
    """The next call writes over what this gives."""
    cost, finder = _finder(walkable.shape)
    distances: Distances = finder.distance
    cost[...] = walkable
    distances.fill(UNREACHABLE)
    if isinstance(sources, np.ndarray):
        distances[sources] = 0
    else:
        for x, y in sources:
            distances[y, x] = 0
    finder.rebuild_frontier()
    finder.resolve(until and (until[1], until[0]))
    return distances


@lru_cache(maxsize=4)
def _finder(shape: tuple[int, int]) -> tuple[NDArray[np.int8], "Pathfinder"]:
    """Making one takes longer than most searches. tcod's dijkstra2d is no use: it never frees its heap."""
    from tcod.path import CustomGraph, Pathfinder

    graph, cost = CustomGraph(shape), np.zeros(shape, np.int8)
    side = (DIAGONAL_STEP, STRAIGHT_STEP, DIAGONAL_STEP)
    graph.add_edges(edge_map=(side, (STRAIGHT_STEP, 0, STRAIGHT_STEP), side), cost=cost)
    return cost, Pathfinder(graph)


def path_downhill(distances: Distances, start: Point) -> list[Point]:
    """The steps from `start` to the nearest source; none if it is one, or is cut off."""
    (height, width), cells = distances.shape, distances.data
    path: list[Point] = []
    best, least = start, cells[start[1], start[0]]
    while least:
        x, y = best
        for dx, dy in DIRECTIONS:
            if 0 <= x + dx < width and 0 <= y + dy < height and (distance := cells[y + dy, x + dx]) < least:
                best, least = (x + dx, y + dy), distance
        if best == (x, y):
            break
        path.append(best)
    return path


def as_bits(mask: Mask | NDArray[np.uint8]) -> int:
    """Return a mask as one number, whose bit `y * width + x` is the cell `(x, y)`.

    >>> as_bits(np.array([[True, False], [False, True]]))
    9
    """
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def as_mask(bits: int, shape: tuple[int, ...]) -> Mask:
    """Undo `as_bits`."""
    size = shape[0] * shape[1]
    packed = np.frombuffer(bits.to_bytes((size + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(np.bool_).reshape(shape)


def with_neighbours(mask: Mask) -> Mask:
    """These cells, and the eight round each.

    >>> with_neighbours(np.array([[True, False, False], [False, False, False]])).astype(int).tolist()
    [[1, 1, 0], [1, 1, 0]]
    """
    taller = mask.copy()
    taller[1:] |= mask[:-1]
    taller[:-1] |= mask[1:]
    wider = taller.copy()
    wider[:, 1:] |= taller[:, :-1]
    wider[:, :-1] |= taller[:, 1:]
    return wider


def steps_between(first: Point, second: Point) -> int:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))
