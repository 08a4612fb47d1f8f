"""Pictures larger than a tile. Each takes its size in pixels last."""

import math
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from engine.window.colours import Colour, blend
from engine.window.font import BOLD_WEIGHT, sized_font
from game.ui.look.palette import THEME
from game.ui.look.tiles import glyph_code
from game.ui.look.typeface import TYPEFACE

SKIES: dict[str, tuple[Colour, Colour]] = {
    "dusk": ((13, 14, 34), (150, 84, 70)),
    "won": ((36, 66, 112), (250, 190, 110)),
    "lost": ((8, 8, 12), (92, 30, 32)),
}
TOWERS = ((-0.105, 0.04, 0.2), (-0.05, 0.11, 0.13), (0, 0.055, 0.34), (0.05, 0.11, 0.16), (0.11, 0.042, 0.24))
"""The castle: each part's place, width and height, as shares of the picture's height."""


def portrait(glyph: str, colour: Colour, width: int, height: int) -> Image.Image:
    side = min(width, height)
    tinted = np.asarray(TYPEFACE.tile(glyph_code(glyph), side, side)) * (np.array([*colour, 255]) / 255)
    image = Image.new("RGBA", (width, height))
    image.paste(Image.fromarray(tinted.astype(np.uint8)), ((width - side) // 2, (height - side) // 2))
    return image


def landscape(sky: str, caption: str, width: int, height: int) -> Image.Image:
    """Hills, pines and the Black Castle under a line of large letters. Drawn at twice the size, to smooth its edges."""
    across, down = 2 * width, 2 * height
    zenith, horizon = SKIES[sky]
    image = Image.new("RGB", (across, down))
    pen, chance = ImageDraw.Draw(image), Random(1990)
    for row in range(down):
        pen.line((0, row, across, row), blend(zenith, horizon, min(1, row / down / 0.8) ** 2.2))
    for _ in range(140 * (sky != "won")):
        star = chance.random() * across, chance.random() ** 1.5 * down * 0.55
        pen.circle(star, down / 500, blend(zenith, THEME.bright, 0.25 + chance.random() * 0.5))
    pen.circle((across * 0.8 + down * 0.06, down * 0.5), down * 0.15, blend(horizon, THEME.bright, 0.62))
    for level, swell, depth in ((0.72, 0.06, 0.55), (0.82, 0.05, 0.8), (0.95, 0.025, 1.0)):
        ink = blend(blend(horizon, zenith, 0.4), THEME.paper, depth)
        phase = 0.0 if depth == 0.8 else depth * 9
        ridge = [(x, down * (level - swell * _ridge(x / across - 0.8, phase))) for x in range(0, across + 8, 8)]
        pen.polygon([*ridge, (across + 8, down), (0, down)], ink)
        if depth == 0.8:
            _castle(pen, across * 0.8, down * (level - swell * 0.9), down, ink)
        for x, y in chance.sample(ridge, min(len(ridge), 70)) if depth > 0.6 else ():
            if depth == 1 or abs(x - across * 0.8) > down * 0.2:
                _pine(pen, x, y + down * 0.01, down * depth**3 * chance.uniform(0.06, 0.13), ink)
    image = image.reduce(2).convert("RGBA")
    font = sized_font(TYPEFACE.file, min(height * 0.15, width * 1.15 / max(1, len(caption))), BOLD_WEIGHT)
    for drop, ink in ((height / 130, THEME.paper), (0, THEME.accent)):
        ImageDraw.Draw(image).text((width / 2 + drop, height * 0.22 + drop), caption, ink, font, anchor="mm")
    return image


def _ridge(x: float, phase: float) -> float:
    return math.cos(x * 9 + phase) + 0.35 * math.cos(x * 23 + 2 * phase)


def _castle(pen: ImageDraw.ImageDraw, middle: float, ground: float, scale: float, ink: Colour) -> None:
    for place, width, height in TOWERS:
        x, half, top = middle + place * scale, width * scale / 2, ground - height * scale * 0.85
        pen.rectangle((x - half, top, x + half, ground + scale * 0.05), ink)
        if width < 0.1:
            pen.polygon((x - half * 1.3, top, x, top - half * 3.6, x + half * 1.3, top), ink)
            pen.rectangle((x - half / 6, top + half, x + half / 6, top + half * 1.8), THEME.accent)


def _pine(pen: ImageDraw.ImageDraw, x: float, ground: float, height: float, ink: Colour) -> None:
    for foot, half in ((0.0, 0.26), (0.28, 0.2), (0.52, 0.14)):
        y = ground - foot * height
        pen.polygon((x - half * height, y, x, y - height * 0.52, x + half * height, y), ink)
