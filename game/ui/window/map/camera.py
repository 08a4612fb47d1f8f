"""Which tiles a panel shows, and where."""

import math
from dataclasses import replace

from engine.grid.points import Point
from engine.values.frozen import frozen
from engine.window.drawing.geometry import Metrics, Rect
from game.client.model import MapView


@frozen
class Camera:
    """Tile `left`, `top` is in the corner of `rect`, whose last `covered` rows are hidden. Tiles are `side` pixels."""

    metrics: Metrics
    rect: Rect
    side: int
    left: int
    top: int
    covered: int = 0

    @classmethod
    def following(cls, metrics: Metrics, rect: Rect, side: int, view: MapView, point: Point) -> "Camera":
        pixels = metrics.pixels(rect)
        across, down = pixels.width // side, pixels.height // side
        if view.kind == "plan":  # Stopping at its edges would tell where they are.
            return cls(metrics, rect, side, point[0] - across // 2, point[1] - down // 2)
        left, top = _start(point[0], across, len(view.rows[0])), _start(point[1], down, len(view.rows))
        return cls(metrics, rect, side, left, top)

    @classmethod
    def fitting(cls, metrics: Metrics, rect: Rect, largest: int, tiles: Rect) -> "Camera":
        pixels = metrics.pixels(rect)
        side = max(1, min(largest, pixels.width // tiles.width, pixels.height // tiles.height))
        left, top = (pixels.width // side - tiles.width) // 2, (pixels.height // side - tiles.height) // 2
        return cls(metrics, rect, side, tiles.x - left, tiles.y - top)

    @property
    def window(self) -> Rect:
        """The tiles that are shown, with those cut by the edge."""
        pixels = self.metrics.pixels(self.rect)
        return Rect(self.left, self.top, pixels.width // self.side + 1, pixels.height // self.side + 1)

    @property
    def open_rect(self) -> Rect:
        """The part of the panel that nothing covers."""
        return self.rect.split_rows(self.rect.height - self.covered)[0]

    def nearest_shown(self, point: Point) -> Point:
        """Return the nearest tile that can be seen whole."""
        pixels = self.metrics.pixels(self.open_rect)
        right, bottom = self.left + pixels.width // self.side - 1, self.top + pixels.height // self.side - 1
        return max(self.left, min(point[0], right)), max(self.top, min(point[1], bottom))

    def shows(self, point: Point) -> bool:
        return self.nearest_shown(point) == point

    def taking_in(self, point: Point) -> "Camera":
        """Return the camera moved as little as will show that tile."""
        x, y = self.nearest_shown(point)
        return replace(self, left=self.left + point[0] - x, top=self.top + point[1] - y)

    def tile_at(self, x: float, y: float) -> Point:
        across, down = (x - self.rect.x) * self.metrics.cell_width, (y - self.rect.y) * self.metrics.cell_height
        return self.left + int(across // self.side), self.top + int(down // self.side)

    def cell_of(self, x: float, y: float) -> tuple[float, float]:
        across, down = (x - self.left) * self.side, (y - self.top) * self.side
        return self.rect.x + across / self.metrics.cell_width, self.rect.y + down / self.metrics.cell_height

    def cells_over(self, point: Point) -> Rect:
        """Return the text cells that a tile touches, but for its very edges."""
        x, y = point
        left, top = map(math.floor, self.cell_of(x + 0.15, y + 0.15))
        right, bottom = map(math.ceil, self.cell_of(x + 0.85, y + 0.85))
        return Rect(left, top, right - left, bottom - top)


def _start(centre: int, shown: int, whole: int) -> int:
    """Return the first tile shown: a small map is centred, and a large one follows the party up to its edges."""
    return (whole - shown) // 2 if whole <= shown else max(0, min(centre - shown // 2, whole - shown))
