"""Points and masks of tiles."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Point = tuple[int, int]
"""A column and a row."""
Mask = NDArray[np.bool_]
"""A yes or no for each cell, by row and column."""

# Ties between equally short paths are broken in this order: straight steps first.
DIRECTIONS: tuple[Point, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


@lru_cache(maxsize=1024)
def around(point: Point) -> tuple[Point, ...]:
    """Return the eight cells round one, in the order of `DIRECTIONS`."""
    x, y = point
    return tuple([(x + dx, y + dy) for dx, dy in DIRECTIONS])


def steps_from(starts: Iterable[Point], can_enter: Callable[[Point], bool]) -> dict[Point, int]:
    """Return the steps from the nearest start to each cell that can be walked to, the nearest first.

    >>> steps_from([(0, 0)], {(1, 1), (2, 1), (4, 1)}.__contains__)
    {(0, 0): 0, (1, 1): 1, (2, 1): 2}
    """
    steps = dict.fromkeys(starts, 0)
    edge = list(steps)
    for here in edge:
        for point in around(here):
            if point not in steps and can_enter(point):
                steps[point] = steps[here] + 1
                edge.append(point)
    return steps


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


def bits_around(point: Point, width: int) -> int:
    """Return the bits of a cell that is not on the edge, and of the eight round it.

    >>> bits_around((1, 1), 3) == 0b111_111_111
    True
    """
    return (0b111 | 0b111 << width | 0b111 << 2 * width) << ((point[1] - 1) * width + point[0] - 1)


def with_neighbours(mask: Mask) -> Mask:
    """Return these cells, and the eight round each.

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
    across, down = abs(first[0] - second[0]), abs(first[1] - second[1])
    return across if across > down else down  # Twice as quick as `max`.
