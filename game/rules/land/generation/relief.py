"""Whole-number fields over the land's tiles, and the cheapest way across one."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from engine.grid.paths import cheapest_path
from engine.grid.points import Mask, Point, with_neighbours
from engine.turns.dice import Stream

Field = NDArray[np.int64]
Shape = tuple[int, int]
STRAIGHT_STEP, DIAGONAL_STEP = 5, 7


def random_bytes(stream: Stream, count: int) -> Field:
    """Return so many numbers from 0 to 255, eight to a draw."""
    lots = b"".join(stream.digests(count // 8 + 1))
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


class Window:
    """The tiles within `reach` of a box. Work that is done through one does not grow with the land."""

    def __init__(self, shape: Shape, first: Point, second: Point, reach: int) -> None:
        (left, right), (top, bottom) = map(sorted, zip(first, second, strict=True))
        self.x, self.y = max(left - reach, 0), max(top - reach, 0)
        self.shape = min(bottom + reach + 1, shape[0]) - self.y, min(right + reach + 1, shape[1]) - self.x
        self.part = np.s_[self.y : self.y + self.shape[0], self.x : self.x + self.shape[1]]

    def within(self, point: Point) -> Point:
        """Return a point of the land as one of the window."""
        return point[0] - self.x, point[1] - self.y

    def mask_of(self, points: Iterable[Point]) -> Mask:
        near = map(self.within, points)
        return mask_of(self.shape, ((x, y) for x, y in near if 0 <= x < self.shape[1] and 0 <= y < self.shape[0]))

    def gaps_squared(self, point: Point) -> Field:
        return gaps_squared(self.shape, self.within(point))

    def cheapest_way(self, costs: Field, start: Point, goals: Mask) -> list[Point]:
        """Return the land's tiles from `start` to the cheapest goal. `costs` and `goals` are the window's."""
        way = cheapest_path(costs, self.within(start), goals, (STRAIGHT_STEP, DIAGONAL_STEP))
        return [(x + self.x, y + self.y) for x, y in way]
