"""Whole-number fields over the land's tiles, and the cheapest way across one."""

from collections.abc import Callable, Container, Iterable
from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from engine.grid.points import DIRECTIONS, Mask, Point, with_neighbours
from engine.turns.dice import Stream

Field = NDArray[np.int64]
Shape = tuple[int, int]
STRAIGHT_STEP, DIAGONAL_STEP = 5, 7


def random_bytes(stream: Stream, count: int) -> Field:
    """Return so many numbers from 0 to 255, eight to a draw."""
    lots = b"".join(stream.below(2**64).to_bytes(8) for _ in range(count // 8 + 1))
    return np.frombuffer(lots, np.uint8, count).astype(np.int64)


def noise(stream: Stream, shape: Shape, scale: int) -> Field:
    """Return random heights from 0 to 255, set `scale` tiles apart and blended linearly."""
    rows, columns = shape[0] // scale + 2, shape[1] // scale + 2
    knots = random_bytes(stream, rows * columns).reshape(rows, columns)
    (row, down), (column, right) = np.divmod(np.arange(shape[0]), scale), np.divmod(np.arange(shape[1]), scale)
    across = knots[:, column] * (scale - right) + knots[:, column + 1] * right
    blended: Field = across[row] * (scale - down)[:, None] + across[row + 1] * down[:, None]
    return blended // (scale * scale)


def percentile(values: Field, percent: int) -> int:
    """Return the value that this share of the values lies below."""
    return int(np.sort(values, axis=None)[values.size * percent // 100])


def mask_of(shape: Shape, points: Iterable[Point]) -> Mask:
    mask = np.zeros(shape, np.bool_)
    for x, y in points:
        mask[y, x] = True
    return mask


def steps_from(mask: Mask, most: int) -> Field:
    """Return how many steps each tile is from the mask, counting no further than `most`."""
    steps = np.zeros(mask.shape, np.int64)
    for _ in range(most):
        steps += ~mask
        mask = with_neighbours(mask)
    return steps


def steps_from_edge(shape: Shape, most: int) -> Field:
    return steps_from(np.pad(np.zeros((shape[0] - 2, shape[1] - 2), np.bool_), 1, constant_values=True), most)


def gaps_squared(shape: Shape, point: Point) -> Field:
    return np.asarray((np.arange(shape[0])[:, None] - point[1]) ** 2 + (np.arange(shape[1]) - point[0]) ** 2, np.int64)


def without_specks(mask: Mask) -> Mask:
    """Return the mask without the patches that hold no square of three by three tiles."""
    return mask & with_neighbours(with_neighbours(~with_neighbours(~mask)))


def cheapest_way(
    costs: list[list[int]],
    start: Point,
    goals: Container[Point],
    estimate: Callable[[int, int], int] = lambda x, y: 0,
) -> list[Point]:
    """Return the tiles from `start` to the cheapest goal, or none if it is cut off. A tile that costs 0 is barred.

    `estimate` is what the rest of the way from a tile may cost, and makes the search quicker.

    >>> cheapest_way([[1, 9, 1], [1, 1, 1]], (0, 0), {(2, 0)})
    [(0, 0), (1, 1), (2, 0)]
    """
    height, width = len(costs), len(costs[0])
    moves = [(dx, dy, DIAGONAL_STEP if dx and dy else STRAIGHT_STEP) for dx, dy in DIRECTIONS]
    came_from: dict[Point, Point] = {}
    least, frontier = {start: 0}, [(0, 0, start)]
    while frontier:
        _, so_far, here = heappop(frontier)
        if so_far > least[here]:
            continue
        if here in goals:
            way = [here]
            while way[-1] != start:
                way.append(came_from[way[-1]])
            return way[::-1]
        for dx, dy, length in moves:
            there = x, y = here[0] + dx, here[1] + dy
            if 0 <= x < width and 0 <= y < height and (cost := costs[y][x]):
                total = so_far + cost * length
                if total < least.get(there, total + 1):
                    least[there], came_from[there] = total, here
                    heappush(frontier, (total + estimate(x, y), total, there))
    return []
