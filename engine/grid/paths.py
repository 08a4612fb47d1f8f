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
SIZE_STEP = 32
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
    cost, finder = _finder(walkable.shape, STRAIGHT_STEP, DIAGONAL_STEP)
    cost[...] = walkable
    return _resolve(finder, sources, until)


def cheapest_path(costs: NDArray[np.integer], start: Point, goals: Mask, steps: tuple[int, int]) -> list[Point]:
    """Return the cells from `start` to the cheapest goal, or none if it is cut off. A cell that costs 0 is barred.

    Leaving a cell costs its number times one of `steps`: the first for a straight step, the second for a diagonal.

    >>> cheapest_path(np.array([[1, 9, 1], [1, 1, 1]]), (0, 0), np.array([[0, 0, 1], [0, 0, 0]], bool), (5, 7))
    [(0, 0), (1, 1), (2, 0)]
    """
    height, width = costs.shape
    # Rounded up, so that a few pathfinders serve every size.
    cost, finder = _finder((side := -(-max(height, width) // SIZE_STEP) * SIZE_STEP, side), *steps)
    cost.fill(0)
    cost[:height, :width] = costs
    cost[start[::-1]] = cost[start[::-1]] or 1
    sources = np.zeros(cost.shape, np.bool_)
    sources[:height, :width] = goals & (cost[:height, :width] > 0)
    distances, cells, path = _resolve(finder, sources, start).data, cost.data, [start]
    x, y = start
    while 0 < (left := distances[y, x]) < UNREACHABLE:
        for dx, dy in DIRECTIONS:
            is_inside = 0 <= x + dx < width and 0 <= y + dy < height
            if is_inside and distances[y + dy, x + dx] + cells[y, x] * steps[bool(dx and dy)] == left:
                x, y = x + dx, y + dy
                break
        path.append((x, y))
    return [] if left else path


def _resolve(finder: "Pathfinder", sources: Iterable[Point] | Mask, until: Point | None) -> Distances:
    distances: Distances = finder.distance
    distances.fill(UNREACHABLE)
    if isinstance(sources, np.ndarray):
        distances[sources] = 0
    else:
        for x, y in sources:
            distances[y, x] = 0
    finder.rebuild_frontier()
    finder.resolve(until and (until[1], until[0]))
    return distances


@lru_cache(maxsize=8)
def _finder(shape: tuple[int, int], straight: int, diagonal: int) -> tuple[NDArray[np.int32], "Pathfinder"]:
    """Return a cached pathfinder and its cost array.

    Making one takes longer than most searches, and tcod's dijkstra2d never frees its heap.
    """
    from tcod.path import CustomGraph, Pathfinder

    graph, cost = CustomGraph(shape), np.zeros(shape, np.int32)
    side = (diagonal, straight, diagonal)
    graph.add_edges(edge_map=(side, (straight, 0, straight), side), cost=cost)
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
