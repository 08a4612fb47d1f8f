"""Rectangles of text cells, and how many cells of what size a window holds."""

from typing import NamedTuple

from msgspec import Struct

SMALLEST_WINDOW = (1024, 640)
LEAST_COLUMNS, LEAST_ROWS = 128, 35
CELL_SHAPE = 2.2
COMFORTABLE_CELL = 10


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, across: int, down: int = 0) -> "Rect":
        return Rect(self.x + across, self.y + down, max(0, self.width - 2 * across), max(0, self.height - 2 * down))

    def row(self, number: int) -> "Rect":
        """Return one row. A negative number counts from the bottom."""
        return Rect(self.x, (self.y if number >= 0 else self.bottom) + number, self.width, 1)

    def split_rows(self, at: int) -> tuple["Rect", "Rect"]:
        """Return the top and the bottom. A negative `at` is the height of the bottom."""
        at = max(0, min(self.height, at if at >= 0 else self.height + at))
        return Rect(self.x, self.y, self.width, at), Rect(self.x, self.y + at, self.width, self.height - at)

    def split_columns(self, at: int) -> tuple["Rect", "Rect"]:
        """Return the left and the right. A negative `at` is the width of the right."""
        at = max(0, min(self.width, at if at >= 0 else self.width + at))
        return Rect(self.x, self.y, at, self.height), Rect(self.x + at, self.y, self.width - at, self.height)

    def centred(self, width: int, height: int) -> "Rect":
        width, height = min(width, self.width), min(height, self.height)
        return Rect(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)


class Metrics(Struct, frozen=True):
    """A grid of text cells in a window. Sizes are in real pixels; the grid starts at `left`, `top`."""

    columns: int
    rows: int
    cell_width: int
    cell_height: int
    left: int = 0
    top: int = 0
    density: float = 1.0
    """How many real pixels the screen has to each of an ordinary one's."""

    @classmethod
    def fitting(cls, width: int, height: int, density: float = 1.0) -> "Metrics":
        """Return the grid for a window. Past a comfortable size text grows more slowly, so a large window shows more.

        >>> [Metrics.fitting(*size).columns for size in (SMALLEST_WINDOW, (1280, 800), (1920, 1080))]
        [128, 128, 160]
        """
        largest = max(3, width // LEAST_COLUMNS)
        while largest > 3 and round(largest * CELL_SHAPE) * LEAST_ROWS > height:
            largest -= 1
        cell_width = max(min(largest, round(COMFORTABLE_CELL * density)), round(largest * 0.9))
        cell_height = round(cell_width * CELL_SHAPE)
        columns, rows = max(LEAST_COLUMNS, width // cell_width), max(LEAST_ROWS, height // cell_height)
        left, top = max(0, width - columns * cell_width) // 2, max(0, height - rows * cell_height) // 2
        return cls(columns, rows, cell_width, cell_height, left, top, density)

    def pixels(self, rect: Rect) -> Rect:
        across, down = self.cell_width, self.cell_height
        return Rect(self.left + rect.x * across, self.top + rect.y * down, rect.width * across, rect.height * down)

    def cell_at(self, x: float, y: float) -> tuple[float, float]:
        """Return the cell under a pixel, with the fraction that tells apart the square tiles in one cell."""
        return (x - self.left) / self.cell_width, (y - self.top) / self.cell_height
