"""The field under the fighters: the lit ground, what is laid on it, and the marks on its tiles."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageEnhance

from engine.grid.points import Point
from engine.window.drawing.canvas import Canvas
from engine.window.drawing.colours import Colour, colour
from engine.window.drawing.geometry import Rect
from engine.window.drawing.pixels import Pixels, laid_over
from game.client.content.art import SPRITE_SIDE as SIDE
from game.client.model import LookView, MapView
from game.ui.window.field import paints
from game.ui.window.field.mist import with_mist
from game.ui.window.field.paints import Inks, inks_of
from game.ui.window.field.scene import Scene
from game.ui.window.look.gallery import Gallery
from game.ui.window.look.hours import hour_of
from game.ui.window.look.ink_look import PAPER
from game.ui.window.look.palette import THEME
from game.ui.window.map.arrays import NOTHING, kinds_in, scatter
from game.ui.window.map.camera import Camera
from game.ui.window.map.ground import SIDES
from game.ui.window.map.painting import MapPicture, in_letters, without_the_party

Mark = Literal["reach", "peril", "threat", "aim", "effect", "way_out", "acting"]
Marks = dict[Mark, frozenset[Point]]
BEAT_SECONDS = 0.3
EXCLAMATION = np.s_[5:9, 7:8], np.s_[10:11, 7:8]
GROUND_LIGHT, GROUND_HUE, GROUND_INK = 0.74, 0.8, 0.62
"""The ground is toned down, so that the fighters and the marks stand out."""


class Floor:
    """Draws the floor, and keeps the lit ground for as long as the plan and the camera stay the same."""

    def __init__(self) -> None:
        self._ground: tuple[tuple[object, ...], Pixels] | None = None

    def draw(
        self, canvas: Canvas, gallery: Gallery, camera: Camera, scene: Scene, marks: Marks, unlaid: Iterable[Point]
    ) -> None:
        """Draw the floor. What has been laid on the `unlaid` tiles is not shown yet."""
        window, bounds, hidden = camera.window, scene.bounds, set(unlaid)
        # The torch is held in the middle, so that the light need not be worked out again at every step.
        plan = replace(scene.plan, party=(bounds.x + bounds.width // 2, bounds.y + bounds.height // 2))
        picture = MapPicture(gallery, window, hour_of(scene.view), None, 0)
        laid = [
            (one.look, (x - window.x, y - window.y))
            for one in scene.field.surfaces
            for x, y in one.tiles
            if one.is_laid and window.holds(x, y) and (x, y) not in hidden
        ]
        marked = _marked(window, marks, inks_of(gallery), scene)
        if gallery.look == "letters":
            console = in_letters(plan, picture)
            console.fg[:] = console.fg * GROUND_INK
            for look, (x, y) in laid:
                console.rgb[y, x] = ord(gallery.glyph(look)), colour(look.colour), colour(look.background or "#000000")
            canvas.tiles(camera.rect, console, camera.side)
            _show(canvas, camera, marked)
            return
        key = plan.rows, plan.lit, plan.legend, plan.tokens, plan.party, plan.setting, picture
        if not (self._ground and self._ground[0] == key):
            ground = _toned_down(_lit_ground(plan, picture, bounds), is_ink=gallery.look == "ink")
            if gallery.look == "colour" and not _is_in_the_country(plan):
                ground = with_mist(ground, kinds_in(plan, window) != NOTHING)
            self._ground = key, ground
        pixels = self._ground[1]
        if laid:
            pixels = _with_surfaces(canvas, gallery, pixels, laid)
        _show(canvas, camera, laid_over(pixels, marked))


def _show(canvas: Canvas, camera: Camera, pixels: Pixels) -> None:
    """Show pixel art. At no whole zoom it is smoothed, and doubling it first keeps it from a blur."""
    times = 2 if camera.side % SIDE else 1
    words = pixels.view(np.uint32).repeat(times, 0).repeat(times, 1)
    canvas.raster(camera.rect, words.view(np.uint8), camera.side / SIDE / times)


def _is_in_the_country(plan: MapView) -> bool:
    return plan.floor == "field" and bool(plan.sky)


def _lit_ground(plan: MapView, picture: MapPicture, bounds: Rect) -> Pixels:
    """Return the ground. A field that was made for the road is mirrored outwards, so that it lies in a country."""
    if not _is_in_the_country(plan):
        return without_the_party(plan, picture)
    window = picture.window
    across, down = range(window.x, window.right), range(window.y, window.bottom)
    lines = [plan.rows[_mirrored(y, bounds.y, bounds.height)] for y in down]
    rows = ["".join(line[_mirrored(x, bounds.x, bounds.width)] for x in across) for line in lines]
    lit = ["".join("01"[bounds.holds(x, y)] for x in across) for y in down]
    party = plan.party[0] - window.x, plan.party[1] - window.y
    country = replace(plan, rows=rows, lit=lit, sky=["1" * window.width] * window.height, party=party)
    return without_the_party(country, MapPicture(picture.gallery, window._replace(x=0, y=0), picture.hour, None, 0))


def _toned_down(pixels: Pixels, *, is_ink: bool) -> Pixels:
    image = Image.fromarray(pixels).convert("RGB")
    if not is_ink:
        image = ImageEnhance.Color(image).enhance(GROUND_HUE)
    paper = Image.new("RGB", image.size, PAPER if is_ink else THEME.paper)
    return np.asarray(Image.blend(paper, image, GROUND_INK if is_ink else GROUND_LIGHT).convert("RGBA"))


def _mirrored(at: int, start: int, length: int) -> int:
    at = (at - start) % (2 * length)
    return start + min(at, 2 * length - 1 - at)


def _with_surfaces(canvas: Canvas, gallery: Gallery, ground: Pixels, laid: list[tuple[LookView, Point]]) -> Pixels:
    """Lay surfaces on the ground. Where several share a tile, each goes on a sheet of its own."""
    sheets, depth = list[Pixels](), dict[Point, int]()
    for look, (x, y) in sorted(laid, key=lambda pair: gallery.prepared(pair[0], "").sprite.moves):
        prepared = gallery.prepared(look, "")
        beat = canvas.clock.beat(BEAT_SECONDS) if prepared.sprite.moves and gallery.look == "colour" else 0
        at = depth[x, y] = depth.get((x, y), -1) + 1
        if at == len(sheets):
            sheets.append(np.zeros_like(ground))
        sheets[at][y * SIDE : (y + 1) * SIDE, x * SIDE : (x + 1) * SIDE] = paints.laid(
            gallery, look, scatter(x, y) + beat
        )
    for sheet in sheets:
        ground = laid_over(ground, sheet)
    return ground


def _marked(window: Rect, marks: Marks, inks: Inks, scene: Scene) -> Pixels:
    """Return a clear sheet with the marks on it. Each has a pattern of its own, so none is told by colour alone."""
    on_tile: dict[Point, list[tuple[Mark, tuple[bool, ...]]]] = {}
    for mark, tiles in marks.items():
        for x, y in tiles:
            if mark == "way_out":
                edges = tuple(side == scene.outwards[x, y] for side in SIDES)
            else:
                edges = tuple((x + dx, y + dy) not in tiles for dx, dy in SIDES)
            on_tile.setdefault((x, y), []).append((mark, edges))
    sheet = np.zeros((window.height, SIDE, window.width, SIDE, 4), np.uint8)
    for (x, y), parts in on_tile.items():
        if window.holds(x, y):
            sheet[y - window.y, :, x - window.x] = _tile_with(tuple(parts), inks)
    return sheet.reshape(window.height * SIDE, window.width * SIDE, 4)


@lru_cache(maxsize=1024)
def _tile_with(parts: tuple[tuple[Mark, tuple[bool, ...]], ...], inks: Inks) -> Pixels:
    tile = _pattern(*parts[-1], inks)
    return laid_over(_tile_with(parts[:-1], inks), tile) if parts[1:] else tile


def _pattern(mark: Mark, edges: tuple[bool, ...], inks: Inks) -> Pixels:
    """Draw one mark. `edges` says which of north, west, south and east are its outer sides."""
    tile, (y, x) = np.zeros((SIDE, SIDE, 4), np.uint8), np.mgrid[:SIDE, :SIDE]

    def outline(ink: Colour, opacity: int) -> None:
        for side, is_edge in zip((y == 0, x == 0, y == SIDE - 1, x == SIDE - 1), edges, strict=True):
            if is_edge:
                tile[side] = (*ink, opacity)

    if mark in ("reach", "aim"):
        ink = inks.friend if mark == "reach" else inks.chosen
        tile[:] = (*ink, 6)
        tile[1:, 1:] = (*ink, 30)
        outline(ink, 190)
    elif mark == "acting":
        tile[:] = (*inks.chosen, 120)
    elif mark == "peril":
        for rows, columns in EXCLAMATION:
            tile[rows.start + 1 : rows.stop + 1, columns.start + 1 : columns.stop + 1] = (*inks.rim, 160)
            tile[rows, columns] = (*inks.chosen, 230)
    elif mark == "threat":
        tile[:] = (*inks.foe, 45)
        tile[(x + y) % 8 < 2] = (*inks.foe, 170)
        outline(inks.foe, 255)
    elif mark == "effect":
        tile[:] = (*inks.chosen, 60)
        tile[(x % 4 == 1) & (y % 4 == 1)] = (*inks.chosen, 255)
        outline(inks.chosen, 255)
    else:
        chevron = (abs(x - 7.5) < 4) & (y - 1.5 == abs(x - 7.5))
        tile[np.roll(chevron, 1, 0)] = (*inks.rim, 150)
        tile[chevron] = (*inks.health, 170)
        return np.ascontiguousarray(np.rot90(tile, edges.index(True)))
    return tile
