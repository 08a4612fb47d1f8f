"""Arrays of tiles. They are indexed `[y, x]`; points are `(x, y)`."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.grid.paths import shortest_path
from engine.grid.points import Mask, Point
from engine.grid.sight import field_of_view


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
        """Return a grid with 1 for each cell in sight, where cells of 0 block it. Whoever can be seen can see back."""
        return Grid(field_of_view(self.cells != 0, eye, radius))

    def path(self, start: Point, goal: Point) -> list[Point]:
        """Return a shortest way in eight directions round the cells of 0, without `start`; empty if there is none.

        >>> Grid(np.array([[1, 0, 1], [1, 1, 1]], np.uint8)).path((0, 0), (2, 0))
        [(1, 1), (2, 0)]
        """
        return shortest_path(self.cells != 0, start, [goal])


@lru_cache(maxsize=16)
def cells_among(grid: Grid, values: tuple[int, ...]) -> Mask:
    """Return a read-only mask of the cells that hold one of these values.

    It is cached, as the same plan is asked at every step what can be walked on and seen through.
    """
    is_among = bytearray(256)
    for value in values:
        is_among[value] = True
    return np.ndarray(grid.cells.shape, np.bool_, grid.cells.tobytes().translate(is_among))
