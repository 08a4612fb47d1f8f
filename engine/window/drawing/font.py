"""Glyphs, rasterised when first shown and at the real size of their cell."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import fontpkg_jetbrains_mono
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont
from tcod.tileset import Tileset

from engine.window.drawing.sketches import Sketch, rasterise

FONT: Path = fontpkg_jetbrains_mono.ROOT / "files" / "JetBrainsMono[wght].ttf"
BOLD = 0x110000
"""Added to a code point. It is past the end of Unicode."""
REGULAR_WEIGHT, BOLD_WEIGHT = 430, 750
NEVER_A_GLYPH = "\U0010fffd"
ARMS = {"─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu", "├": "udr", "┤": "udl", "┃": "ud"}
"""Lines are drawn here, as a font's own do not meet across cells of another height than it was cut for."""


class Typeface(Struct, frozen=True):
    """A monospaced variable font, and drawings that stand in for some characters.

    An icon is two text cells wide: its character is the left half and the next code point is the right.
    """

    file: Path
    icons: Mapping[str, Sketch]

    def has(self, character: str) -> bool:
        if character in ARMS or character in self.icons or chr(ord(character) - 1) in self.icons:
            return True
        font = sized_font(self.file, 20, REGULAR_WEIGHT)
        return bytes(font.getmask(character)) != bytes(font.getmask(NEVER_A_GLYPH))

    def letter(self, code: int, width: int, height: int) -> Image.Image:
        character = chr(code % BOLD)
        if character in ARMS:
            return _line(character, width, height)
        for half in (0, 1):
            if icon := self.icons.get(chr(max(0, ord(character) - half))):
                return rasterise(icon, 2 * width, height).crop((half * width, 0, (half + 1) * width, height))
        weight = BOLD_WEIGHT if code >= BOLD else REGULAR_WEIGHT
        font = sized_font(self.file, width * 100 / _advance(sized_font(self.file, 100, weight)), weight)
        return _glyph(character, font, width, height)

    def tile(self, code: int, width: int, height: int) -> Image.Image:
        return _glyph(chr(code), sized_font(self.file, min(width, height) * 0.86, BOLD_WEIGHT), width, height)


class Glyphs:
    """A tileset of one cell size that grows as characters are asked for."""

    def __init__(self, typeface: Typeface, width: int, height: int) -> None:
        self.tileset = Tileset(width, height)
        self._draw = typeface.tile if width == height else typeface.letter
        self._known: set[int] = set()

    def provide(self, codes: NDArray[np.intc]) -> None:
        new = set(codes.ravel().tolist()) - self._known
        for code in new:
            self.tileset[code] = np.asarray(self._draw(code, self.tileset.tile_width, self.tileset.tile_height))
        self._known |= new


@lru_cache(maxsize=32)
def sized_font(file: Path, size: float, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(file, max(1.0, size), layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight])
    return font


@lru_cache(maxsize=32)
def _advance(font: ImageFont.FreeTypeFont) -> float:
    return font.getlength("M")


def _glyph(character: str, font: ImageFont.FreeTypeFont, width: int, height: int) -> Image.Image:
    mask = Image.new("L", (width, height))
    baseline = round(height / 2 + font.size * 0.35)
    left = round((width - _advance(font)) / 2)
    ImageDraw.Draw(mask).text((left, baseline), character, 255, font, anchor="ls")
    return _white(mask)


def _line(character: str, width: int, height: int) -> Image.Image:
    thickness = max(1, width // 9) * (3 if character == "┃" else 1)
    left, top = (width - thickness) // 2, (height - thickness) // 2
    right, bottom = left + thickness, top + thickness
    reaches = {
        "l": (0, top, right, bottom),
        "r": (left, top, width, bottom),
        "u": (left, 0, right, bottom),
        "d": (left, top, right, height),
    }
    mask = Image.new("L", (width, height))
    for arm in ARMS[character]:
        mask.paste(255, reaches[arm])
    return _white(mask)


def _white(mask: Image.Image) -> Image.Image:
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return image
