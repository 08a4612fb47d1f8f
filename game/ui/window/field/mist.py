"""Mist on the tiles that the party has not seen, which would otherwise be black holes in a field."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from engine.window.drawing.pixels import Pixels
from game.client.content.art import SPRITE_SIDE as SIDE
from game.ui.window.look.palette import THEME
from game.ui.window.map.dark import DITHER

NEARNESS = np.outer((1, 3, 4, 3, 1), (1, 3, 4, 3, 1)) / 144
THICKEST, SHADES = 0.85, 8


def with_mist(pixels: Pixels, is_known: NDArray[np.bool_]) -> Pixels:
    """Fill each unknown tile with the colour of the known ones round it, the fainter the fewer they are."""
    height, width = is_known.shape
    colours = np.asarray(Image.fromarray(pixels).reduce(SIDE))[..., :3] - np.array(THEME.paper, np.float32)
    known = _spread(is_known.astype(np.float32))
    tints = np.dstack([_spread(colours[..., channel] * is_known) for channel in range(3)])
    tints *= (np.minimum(THICKEST, 1.6 * known) / np.maximum(known, 1e-6))[..., None]
    small = Image.fromarray(np.clip(tints + THEME.paper, 0, 255).round().astype(np.uint8))
    mist = np.asarray(small.resize((width * SIDE, height * SIDE), Image.Resampling.BILINEAR), np.float32) - THEME.paper
    # Dithered shades, as a smooth blur would not pass for pixel art.
    grain = np.tile(DITHER, (height * SIDE // len(DITHER), width * SIDE // len(DITHER)))[..., None]
    mist = np.floor(mist / SHADES + grain) * SHADES + THEME.paper
    is_unknown, misted = ~is_known.repeat(SIDE, 0).repeat(SIDE, 1), pixels.copy()
    misted[is_unknown, :3] = np.clip(mist[is_unknown], 0, 255)
    return misted


def _spread(tiles: NDArray[np.float32]) -> NDArray[np.float32]:
    near = sliding_window_view(np.pad(tiles, len(NEARNESS) // 2), NEARNESS.shape)
    return np.asarray((near * NEARNESS).sum(axis=(2, 3)), np.float32)
