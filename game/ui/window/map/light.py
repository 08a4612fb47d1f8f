"""The light that falls on a map: the party's torch, fires, the sun and the moon, and what is only remembered."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.grid.points import with_neighbours
from engine.window.drawing.colours import colour
from engine.window.drawing.geometry import Rect
from engine.window.drawing.pixels import LUMA, Pixels
from game.client.content.art import SPRITE_SIDE as SIDE
from game.client.map_queries import is_lit
from game.client.model import MapView
from game.ui.window.look import palette
from game.ui.window.look.gallery import Gallery
from game.ui.window.look.hours import SKY_LIGHT, Hour
from game.ui.window.look.ink_look import PAPER
from game.ui.window.map.arrays import NOTHING, kinds_in, sight_in, sky_in

Field = NDArray[np.float32]
Tiles = NDArray[np.bool_]
TORCH_REACH, LANTERN_REACH, GLOW_REACH = 9.0, 5.0, 3.6
FLICKER = (1.0, 0.97, 1.02, 0.99, 1.03, 0.96, 1.01, 0.98)
WINDOW_GLOW = "#ffb860"
REMEMBERED_INK, NIGHT_ON_PAPER = 0.45, (0.7, 0.72, 0.8)


def tile_light(gallery: Gallery, view: MapView, window: Rect, hour: Hour, beat: int) -> Field:
    """Return what the colours of each tile are multiplied by, were it in sight."""
    y, x = np.mgrid[window.y : window.bottom, window.x : window.right]

    def falling_off(source: tuple[int, int], reach: float) -> Field:
        flicker = FLICKER[(beat + source[0] + source[1]) % len(FLICKER)]
        share = np.clip(1 - np.hypot(x - source[0], y - source[1]) / (reach * flicker), 0, 1)
        return np.asarray(share[..., None] ** 1.4 * flicker, np.float32)

    if view.kind == "land" and hour != "night":
        return np.full((*x.shape, 3), SKY_LIGHT[hour], np.float32)
    is_open, reach = _open_to_the_sky(view, window), LANTERN_REACH if view.kind == "land" else TORCH_REACH
    ambient = np.where(is_open, palette.MOONLIGHT, palette.GLOOM)
    torch = np.array(colour(gallery.palette(view.setting).light[:7])) / 255 * palette.TORCH_STRENGTH
    light = ambient + (torch - ambient) * falling_off(view.party, reach)
    for source, glow in _glows(gallery, view, window).items():
        light += np.array(colour(glow[:7])) / 255 * palette.GLOW_STRENGTH * falling_off(source, GLOW_REACH)
    if hour != "night":
        light = np.where(is_open, SKY_LIGHT[hour], light)
    return np.asarray(np.minimum(light, palette.BRIGHTEST), np.float32)


def remembered_light(view: MapView, window: Rect, hour: Hour) -> Field:
    """What the colours of each tile are multiplied by while it is out of sight."""
    outdoors = np.multiply(SKY_LIGHT[hour], 1 if hour == "night" else palette.REMEMBERED_IN_THE_OPEN)
    return np.asarray(np.where(_open_to_the_sky(view, window), outdoors, palette.REMEMBERED), np.float32)


def _open_to_the_sky(view: MapView, window: Rect) -> Tiles:
    """Return the sky's tiles, to be laid against colours. It spreads to what is unknown, so that no gloom seeps in."""
    sky = sky_in(view, window)
    return np.asarray(sky | (with_neighbours(sky) & (kinds_in(view, window) == NOTHING)))[..., None]


def lit(gallery: Gallery, view: MapView, window: Rect, pixels: Pixels, hour: Hour, beat: int) -> Pixels:
    """Return the pixels lit and opaque. The light is worked out for each tile and spread smoothly between them.

    Colours are worked on as three planes, and only where something is known: numpy is many times quicker so.
    """
    is_ink, in_sight = gallery.look == "ink", sight_in(view, window)
    is_known = (kinds_in(view, window) != NOTHING) | in_sight
    blank = np.array((*(PAPER if is_ink else palette.THEME.paper), 255), np.uint8)
    result = np.full(pixels.shape[:2], blank.view(np.uint32)).view(np.uint8).reshape(pixels.shape)
    part = _around(is_known | is_ink)
    if part is None:
        return result
    rows, columns = _in_pixels(part)
    planes = pixels[rows, columns].transpose(2, 0, 1).astype(np.float32, order="C")
    light = tile_light(gallery, view, window, hour, 0 if is_ink else beat)[part]
    if is_ink:
        is_night = (view.kind == "land" or bool(view.sky)) and hour == "night"
        rgb = _on_paper(planes, _sight(in_sight[part], is_known[part]), light if is_night else None)
    else:
        faded = remembered_light(view, window, hour)[part] if view.sky else None
        rgb = _in_colour(planes, in_sight[part], is_known[part], light, faded)
    for channel, plane in enumerate(np.clip(rgb, 0, 255, out=rgb).astype(np.uint8)):
        result[rows, columns, channel] = plane
    return result


def _in_colour(planes: Field, in_sight: Tiles, is_known: Tiles, light: Field, faded: Field | None) -> Field:
    """`faded` is the light of what is remembered, where that is not the same all over."""
    rgb, dark = planes[:3], _planes_of(palette.THEME.paper)
    hue = 0.3 if faded is None else 0.55
    shown = rgb * np.float32(hue)
    shown += (rgb[0] * LUMA[0] + rgb[1] * LUMA[1] + rgb[2] * LUMA[2]) * (255 * (1 - hue))
    for channel, plane in enumerate(shown):
        plane *= palette.REMEMBERED[channel] if faded is None else _spread(faded[..., channel])
    if part := _around(in_sight):
        rows, columns = _in_pixels(part)
        sight = _sight(in_sight[part], is_known[part])
        for channel, remembered in enumerate(shown[:, rows, columns]):
            seen = rgb[channel, rows, columns] * _spread(light[part][..., channel])
            remembered += (seen - remembered) * sight
    shown -= dark
    shown *= planes[3] / np.float32(255)
    shown += dark
    return shown


def _on_paper(planes: Field, sight: Field, night_light: Field | None) -> Field:
    paper, cover = _planes_of(PAPER), planes[3] / np.float32(255)
    rgb = paper + (planes[:3] - paper) * cover * (REMEMBERED_INK + (1 - REMEMBERED_INK) * sight)
    if night_light is not None:
        lantern = np.clip(_spread(night_light[..., 0]) - palette.MOONLIGHT[0], 0, 1)
        night = np.array(NIGHT_ON_PAPER)[:, None, None]
        rgb *= night + (1 - night) * lantern
    return np.asarray(rgb)


def _sight(in_sight: Tiles, is_known: Tiles) -> Field:
    """Return how far each pixel is in sight. Sight fades into what is remembered, not into what is unknown."""
    return np.asarray(_spread(in_sight.astype(np.float32)) / np.maximum(_spread(is_known.astype(np.float32)), 0.01))


def _around(tiles: Tiles) -> tuple[slice, slice] | None:
    """Return the rows and columns that hold these tiles, with one more on each side for what spreads from them."""
    rows, columns = np.nonzero(tiles)
    if not rows.size:
        return None
    return slice(max(0, rows.min() - 1), rows.max() + 2), slice(max(0, columns.min() - 1), columns.max() + 2)


def _in_pixels(part: tuple[slice, slice]) -> list[slice]:
    return [slice(tiles.start * SIDE, tiles.stop * SIDE) for tiles in part]


def _planes_of(rgb: tuple[float, float, float]) -> Field:
    return np.array(rgb, np.float32)[:, None, None]


def _spread(values: Field) -> Field:
    height, width = values.shape
    image = Image.fromarray(np.ascontiguousarray(values))
    return np.asarray(image.resize((width * SIDE, height * SIDE), Image.Resampling.BILINEAR))


def _glows(gallery: Gallery, view: MapView, window: Rect) -> dict[tuple[int, int], str]:
    glows: dict[tuple[int, int], str] = {}
    kinds, in_sight = kinds_in(view, window), sight_in(view, window)
    for index, tile in enumerate(view.legend):
        if glow := gallery.prepared(tile.look, view.setting).sprite.glows:
            cells = np.argwhere((kinds == index) & in_sight).tolist()
            glows |= {(window.x + x, window.y + y): glow for y, x in cells}
    for token in view.tokens:
        glow = WINDOW_GLOW if token.kind == "place" else gallery.prepared(token.look, view.setting).sprite.glows
        if glow and window.holds(token.x, token.y) and is_lit(view, token.point):
            glows[token.x, token.y] = glow
    return glows
