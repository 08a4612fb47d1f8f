"""The dark on the land: a stain that spreads from the last castle, and leaves a clearing round each freed site."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.window.drawing.geometry import Rect
from engine.window.drawing.pixels import LUMA, Pixels
from game.client.content.art import SPRITE_SIDE as SIDE
from game.client.model import MapView
from game.ui.window.look.ink_look import RED

FRINGE, CLEARING = 3.0, 3.5
"""In tiles: how wide the stain's edge is, and how far a freed site keeps it off."""
STAIN = np.array((0.66, 0.28, 1.0), np.float32)
KEPT_COLOUR, KEPT_ON_ROADS = np.float32(0.38), np.float32(0.68)
DITHER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.float32) + 0.5) / 16
HATCHING = np.where(np.indices((8, 8)).sum(axis=0) % 4, 2, np.where(np.indices((8, 8)).sum(axis=0) % 8, 0.8, 0.3))


def dark_depth(view: MapView, window: Rect) -> NDArray[np.float32]:
    """Return how deep in the dark each tile is, from 0 to 1."""
    y, x = np.mgrid[window.y : window.bottom, window.x : window.right]
    depth = np.zeros(x.shape)
    for dark in view.dark:
        angle = np.arctan2(y - dark.y, x - dark.x)
        fingers = 0.9 + 0.06 * np.sin(7 * angle + dark.x) + 0.04 * np.sin(17 * angle + dark.y)
        inside = dark.reach * fingers - np.hypot(x - dark.x, y - dark.y) + np.sin(0.9 * x + y / 3) * np.sin(0.8 * y)
        depth = np.maximum(depth, inside / FRINGE + 0.5)
    for token in view.tokens:
        if token.site and token.site.is_taken:
            depth = np.minimum(depth, (np.hypot(x - token.x, y - token.y) - CLEARING) / FRINGE + 0.5)
    return np.asarray(np.clip(depth, 0, 1), np.float32)


def stained(colours: Pixels) -> Pixels:
    """Return red, green and blue as they are under the dark. Browns keep more, so that roads can still be followed."""
    light = (colours @ LUMA)[..., None]
    kept = np.where((colours[..., :1] > colours[..., 1:2]) & (light > 0.5), KEPT_ON_ROADS, KEPT_COLOUR)
    return np.asarray(colours * kept + light * (1 - kept) * (255 * STAIN), np.uint8)


def under_the_dark(pixels: Pixels, view: MapView, window: Rect, *, is_ink: bool) -> Pixels:
    """Stain a picture of the land's `window` in place, and return it. In ink the dark is hatched in red."""
    if not (depth := dark_depth(view, window)).any():
        return pixels
    fine = np.asarray(Image.fromarray(depth).resize(pixels.shape[1::-1], Image.Resampling.BILINEAR))
    pattern = HATCHING if is_ink else DITHER
    is_dark = fine > np.tile(pattern, (window.height * SIDE // len(pattern), window.width * SIDE // len(pattern)))
    words = pixels.view(np.uint32)[..., 0]
    coarse = (words >> 3 & 0x1F) | (words >> 6 & 0x3E0) | (words >> 9 & 0x7C00)
    np.copyto(words, _stains(is_ink).take(coarse), where=is_dark & (pixels[..., 3] > 0))
    return pixels


@cache
def _stains(is_ink: bool) -> NDArray[np.uint32]:
    """Return the stained pixel for every colour of five bits a channel. Looking it up is many times quicker."""
    colours = ((np.arange(2**15)[:, None] >> np.array([0, 5, 10]) & 0x1F) * 8 + 4).astype(np.uint8)
    darker = np.minimum(colours, colours // 3 + np.array(RED) * 2 // 3) if is_ink else stained(colours)
    return np.pad(darker.astype(np.uint8), ((0, 0), (0, 1)), constant_values=255).view(np.uint32)[:, 0]
