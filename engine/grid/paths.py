"""Shortest distances and paths over tiles."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from engine.grid.points import DIRECTIONS, Mask, Point, as_bits, as_mask

if TYPE_CHECKING:
    from tcod.path import Pathfinder
Distances = NDArray[np.int32]
STRAIGHT_STEP, DIAGONAL_STEP = 2, 3
UNREACHABLE = int(np.iinfo(np.int32).max)


def distances_from(walkable: Mask, sources: Iterable[Point]) -> Distances:
    """Return each cell's distance from the nearest source. A straight step costs 2 and a diagonal one 3."""
    return _fill_distances(walkable, sources, None).copy()


def reachable_from(walkable: Mask, start: Point) -> Mask:
    """Return the cells that can be walked to from `start`. The cells on the edge must not be walkable.

    >>> reachable_from(np.pad([[True, False, True]], 1), (1, 1))[1].astype(int).tolist()
    [0, 1, 0, 0, 0]
    """
    width, ways = walkable.shape[1], as_bits(walkable)
    reached = edge = 1 << (start[1] * width + start[0])
    while edge:
        edge |= edge << 1 | edge >> 1
        ways &= ~reached
        edge = (edge | edge << width | edge >> width) & ways
        reached |= edge
    return as_mask(reached, walkable.shape)


def shortest_path(walkable: Mask, start: Point, goals: Iterable[Point] | Mask) -> list[Point]:
    """Return the steps to the nearest goal, searching no farther from the goals than `start` is."""
    return path_downhill(_fill_distances(walkable, goals, start), start)


def _fill_distances(walkable: Mask, sources: Iterable[Point] | Mask, until: Point | None) -> Distances:
    """Compute distances from the sources, as far as `until`. The next call overwrites the array returned."""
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
    """Return a cached pathfinder and its cost array.

    Making one takes longer than most searches, and tcod's dijkstra2d never frees its heap.
    """
    from tcod.path import CustomGraph, Pathfinder

    graph, cost = CustomGraph(shape), np.zeros(shape, np.int8)
    side = (DIAGONAL_STEP, STRAIGHT_STEP, DIAGONAL_STEP)
    graph.add_edges(edge_map=(side, (STRAIGHT_STEP, 0, STRAIGHT_STEP), side), cost=cost)
    return cost, Pathfinder(graph)


def path_downhill(distances: Distances, start: Point) -> list[Point]:
    """Return the steps from `start` to the nearest source; none if it is one, or is cut off."""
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
