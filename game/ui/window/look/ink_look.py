"""Ink on paper, as the box was printed in 1990: any colours and any pixel art, redrawn in black and one red."""

import numpy as np
from numpy.typing import NDArray

from engine.window.drawing.canvas import Canvas
from engine.window.drawing.pixels import Pixels, brightness
from game.ui.window.look.dice import DICE_CODES

PAPER, BLACK, RED = (236, 226, 200), (34, 28, 30), (158, 34, 26)
SHADES = ([0.06, 0.11, 0.21, 0.27, 0.47, 0.62, 0.8, 0.95], [0, 0.04, 0.17, 0.4, 0.66, 0.78, 0.92, 1])
"""How much ink stands for each brightness on the dark screen. Panels stay pale, and the faintest text stays legible."""


def print_in_ink(canvas: Canvas) -> None:
    """Recolour a finished frame as ink on paper."""
    canvas.recolour(canvas.area, as_print, but=DICE_CODES)
    canvas.margin = PAPER


def as_print(colours: Pixels) -> Pixels:
    """Turn colours of the interface into ink on paper. What was gold or red takes the red ink."""
    rgb, light = colours.astype(np.float32), brightness(colours)
    is_warm = (rgb[..., 0] > 1.18 * rgb[..., 1]) & (rgb[..., 0] > 1.6 * rgb[..., 2]) & (light > 0.25)
    share = np.interp(light, *SHADES)
    share = np.where(is_warm & (light > 0.5), 1, share)[..., None]
    ink = np.where(is_warm[..., None], RED, BLACK)
    return np.asarray(np.array(PAPER) * (1 - share) + ink * share, np.uint8)


def engraved(pixels: Pixels, strength: float = 1.0, tint: float = 0.0) -> Pixels:
    """Redraw art in ink: lines where a pixel is darker than its neighbours, and washes over a `tint`."""
    is_solid, light = pixels[..., 3] > 200, brightness(pixels)
    if not is_solid.any():
        return np.zeros_like(pixels)
    low, high = np.percentile(light[is_solid], (4, 92))
    tone = np.clip((light - low) / max(high - low, 0.12), 0, 1)
    about = np.pad(np.where(is_solid, tone, 1), 1, mode="edge")
    lightest = np.maximum.reduce([about[:-2, 1:-1], about[2:, 1:-1], about[1:-1, :-2], about[1:-1, 2:]])
    wash = np.select([tone < 0.16, tone < 0.36, tone < 0.6], [0.5, 0.3, 0.12], 0.0)
    share = np.where((lightest - tone > 0.24) & (tone < 0.34), 1.0, wash)
    if not is_solid.all():
        share[light < 0.08] = 1
    elif len(pixels) == len(pixels[0]):
        share -= np.percentile(share, 35)  # Ground is left as bare paper, however dark it was.
    return np.dstack([inked(tint + np.clip(share, 0, 1) * strength * (1 - tint)), is_solid * np.uint8(255)])


def inked(share: NDArray[np.floating]) -> Pixels:
    return np.asarray(np.array(PAPER) + np.subtract(BLACK, PAPER) * share[..., None], np.uint8)
