"""The light that falls on a map: the party's torch, fires, the sun and the moon, and what is only remembered."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.window.colours import colour
from engine.window.geometry import Rect
from engine.window.pixels import Pixels, brightness
from game.content.art import SPRITE_SIDE as SIDE
from game.ui.look import palette
from game.ui.look.gallery import Gallery
from game.ui.look.ink import PAPER
from game.ui.map.grid import NOTHING, kinds_in, sight_in
from game.view.model import MapView

Hour = Literal["day", "evening", "night"]
Field = NDArray[np.float32]
TORCH_REACH, LANTERN_REACH, GLOW_REACH = 9.0, 5.0, 3.6
FLICKER = (1.0, 0.97, 1.02, 0.99, 1.03, 0.96, 1.01, 0.98)
WINDOW_GLOW = "#ffb860"
REMEMBERED_INK, NIGHT_ON_PAPER = 0.45, (0.7, 0.72, 0.8)


def tile_light(gallery: Gallery, view: MapView, window: Rect, hour: Hour, beat: int) -> Field:
    """What the colours of each tile are multiplied by, were it in sight."""
    y, x = np.mgrid[window.y : window.bottom, window.x : window.right]

    def falling_off(source: tuple[int, int], reach: float) -> Field:
        flicker = FLICKER[(beat + source[0] + source[1]) % len(FLICKER)]
        share = np.clip(1 - np.hypot(x - source[0], y - source[1]) / (reach * flicker), 0, 1)
        return np.asarray(share[..., None] ** 1.4 * flicker, np.float32)

    if view.kind == "land" and hour != "night":
        return np.full((*x.shape, 3), palette.DAYLIGHT if hour == "day" else palette.EVENING, np.float32)
    ambient, reach = (palette.MOONLIGHT, LANTERN_REACH) if view.kind == "land" else (palette.GLOOM, TORCH_REACH)
    torch = np.array(colour(gallery.palette(view.setting).light[:7])) / 255 * palette.TORCH_STRENGTH
    light = np.array(ambient) + (torch - ambient) * falling_off(view.party, reach)
    for source, glow in _glows(gallery, view, window).items():
        light += np.array(colour(glow[:7])) / 255 * palette.GLOW_STRENGTH * falling_off(source, GLOW_REACH)
    return np.asarray(np.minimum(light, palette.BRIGHTEST), np.float32)


def lit(gallery: Gallery, view: MapView, window: Rect, pixels: Pixels, hour: Hour, beat: int) -> Pixels:
    """Opaque. The light is worked out for each tile and spread smoothly between them."""
    is_known, in_sight = kinds_in(view, window) != NOTHING, sight_in(view, window)
    sight = _spread(in_sight.astype(np.float32)) / np.maximum(_spread((is_known | in_sight).astype(np.float32)), 0.01)
    cover = pixels[..., 3:] / np.float32(255)
    rgb: NDArray[np.floating] = pixels[..., :3].astype(np.float32)
    if gallery.look == "ink":
        paper = np.array(PAPER, np.float32)
        rgb = paper + (rgb - paper) * cover * (REMEMBERED_INK + (1 - REMEMBERED_INK) * sight)
        if view.kind == "land" and hour == "night":
            lantern = np.clip(_spread(tile_light(gallery, view, window, hour, 0)[..., 0]) - palette.MOONLIGHT[0], 0, 1)
            rgb *= NIGHT_ON_PAPER + (1 - np.array(NIGHT_ON_PAPER)) * lantern
    else:
        light = tile_light(gallery, view, window, hour, beat)
        seen = rgb * np.concatenate([_spread(light[..., channel]) for channel in range(3)], axis=2)
        remembered = (rgb * 0.3 + brightness(pixels)[..., None] * (255 * 0.7)) * np.array(
            palette.REMEMBERED, np.float32
        )
        dark = np.array(palette.THEME.paper, np.float32)
        rgb = dark + (remembered + (seen - remembered) * sight - dark) * cover
    result = np.full_like(pixels, 255)
    result[..., :3] = np.clip(rgb, 0, 255)
    return result


def _spread(values: Field) -> Field:
    height, width = values.shape
    image = Image.fromarray(np.ascontiguousarray(values))
    return np.asarray(image.resize((width * SIDE, height * SIDE), Image.Resampling.BILINEAR))[..., None]


def _glows(gallery: Gallery, view: MapView, window: Rect) -> dict[tuple[int, int], str]:
    glows: dict[tuple[int, int], str] = {}
    kinds, in_sight = kinds_in(view, window), sight_in(view, window)
    for index, tile in enumerate(view.legend):
        if glow := gallery.cut(tile.look, view.setting).sprite.glows:
            places = np.argwhere((kinds == index) & in_sight).tolist()
            glows |= {(window.x + x, window.y + y): glow for y, x in places}
    for token in view.tokens:
        glow = WINDOW_GLOW if token.kind == "place" else gallery.cut(token.look, view.setting).sprite.glows
        if glow and window.holds(token.x, token.y) and view.lit[token.y][token.x] == "1":
            glows[token.x, token.y] = glow
    return glows
