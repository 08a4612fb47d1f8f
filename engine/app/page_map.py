"""Draws the map of a page: all of it as large as fits, or the part about the player or the cursor."""

import math
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw
from tcod.console import Console

from engine.app.page import Page, Sprite
from engine.app.page_layout import THEME
from engine.grid.points import Point
from engine.packs.files.pictures import Pictures, image_in
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.colours import Colour, colour
from engine.window.drawing.geometry import Metrics, Rect
from engine.window.drawing.layers import Stamp
from engine.window.drawing.pixels import fitted

ZOOM_STEP, LEAST_ZOOM, MOST_ZOOM = 1.25, -3, 5


class Camera(NamedTuple):
    """The `tiles` of the map that are in sight, each `side` pixels wide, and the `rect` of cells that they fill."""

    metrics: Metrics
    rect: Rect
    tiles: Rect
    side: int

    def tile_at(self, pointer: tuple[float, float] | None) -> Point | None:
        if pointer is None:
            return None
        x = self.tiles.x + math.floor((pointer[0] - self.rect.x) * self.metrics.cell_width / self.side)
        y = self.tiles.y + math.floor((pointer[1] - self.rect.y) * self.metrics.cell_height / self.side)
        return (x, y) if self.tiles.holds(x, y) else None

    def middle_of(self, at: Point) -> tuple[float, float]:
        return (at[0] - self.tiles.x + 0.5) * self.side, (at[1] - self.tiles.y + 0.5) * self.side


class PageMap:
    def __init__(self, pack: Path) -> None:
        self._sheet = cache(partial(_sheet, Pictures(), pack))
        self._zoom = 0

    def zoom(self, steps: int) -> None:
        self._zoom = max(LEAST_ZOOM, min(self._zoom + steps, MOST_ZOOM))

    def draw(self, canvas: Canvas, rect: Rect, page: Page, cursor: Point | None, targets: list[Point]) -> Camera:
        """Draw the map, with frames round the `targets` and the `cursor`. Raises `ValueError` for a bad picture."""
        camera = self._camera(canvas.metrics, rect, page, cursor)
        tiles, console = camera.tiles, Console(camera.tiles.width, camera.tiles.height)
        console.bg[:] = THEME.paper
        for x, y in np.ndindex(tiles.width, tiles.height):
            if ground := page._grounds.get(at := (tiles.x + x, tiles.y + y)):
                console.bg[y, x] = colour(ground)
            if glyph := page._glyphs.get(at):
                console.ch[y, x], console.fg[y, x] = ord(glyph[0]), colour(glyph[1])
        canvas.tiles(camera.rect, console, camera.side)
        frames = {at: THEME.dim for at in targets if tiles.holds(*at)} | ({cursor: THEME.accent} if cursor else {})
        stamps = [Stamp(_frame, (ink, camera.side), *camera.middle_of(at)) for at, ink in frames.items()]
        canvas.stamps(camera.rect, [*self._sprites(page, camera), *stamps])
        return camera

    def _camera(self, metrics: Metrics, rect: Rect, page: Page, cursor: Point | None) -> Camera:
        room = metrics.pixels(rect)
        side = max(1, min(room.width // page._width, room.height // page._height))
        if page._followed:
            side = min(max(side, round(max(side, metrics.cell_height) * ZOOM_STEP**self._zoom)), room.height)
        width, height = min(page._width, room.width // side), min(page._height, room.height // side)
        x, y = page._followed or cursor or (0, 0)
        left, top = x - width // 2, y - height // 2
        if cursor:
            left, top = (
                min(max(left, cursor[0] - width + 1), cursor[0]),
                min(max(top, cursor[1] - height + 1), cursor[1]),
            )
        tiles = Rect(max(0, min(left, page._width - width)), max(0, min(top, page._height - height)), width, height)
        cells = math.ceil(side * width / metrics.cell_width), math.ceil(side * height / metrics.cell_height)
        return Camera(metrics, rect.centred(*cells), tiles, side)

    def _sprites(self, page: Page, camera: Camera) -> Iterator[Stamp]:
        for at, sprites in page._sprites.items():
            for sprite in sprites if camera.tiles.holds(*at) else ():
                _box_of(sprite, self._sheet(sprite.picture))
                yield Stamp(self._paint, (sprite, camera.side), *camera.middle_of(at))

    def _paint(self, sprite: Sprite, side: int) -> Image.Image:
        sheet = self._sheet(sprite.picture)
        return fitted(np.asarray(sheet.crop(_box_of(sprite, sheet))), side, side)


def _sheet(pictures: Pictures, pack: Path, name: str) -> Image.Image:
    image = image_in(pictures.embedded(pack, name))
    assert image
    return image


def _box_of(sprite: Sprite, sheet: Image.Image) -> tuple[int, int, int, int]:
    if sprite.cell is None:
        return 0, 0, sheet.width, sheet.height
    left, top = (number * sprite.side for number in sprite.cell)
    if sprite.side < 1 or not (0 <= left <= sheet.width - sprite.side and 0 <= top <= sheet.height - sprite.side):
        raise ValueError(f"{sprite.picture} has no cell {sprite.cell} of {sprite.side} pixels")
    return left, top, left + sprite.side, top + sprite.side


def _frame(ink: Colour, side: int) -> Image.Image:
    image = Image.new("RGBA", (side, side))
    ImageDraw.Draw(image).rectangle((0, 0, side - 1, side - 1), outline=ink, width=max(1, side // 11))
    return image
