"""The packs' art as pixels, in one of the three looks. What has no picture is shown by its letter."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.packs.content import Content
from engine.window.drawing.colours import colour
from engine.window.drawing.pixels import Pixels, from_drawing
from game.client.content.art import INKS, PORTRAIT_SIDE, SPRITE_SIDE, Icon, Palette, Picture, Plate, Portrait, Sprite
from game.client.model import LookView
from game.client.settings import LookName
from game.ui.window.look.ink_look import BLACK, PAPER, engraved
from game.ui.window.look.typeface import TYPEFACE

FAINTEST_GROUND, BOLDEST_GROUND, BUSY_GROUND = 0.2, 0.66, 110
"""In ink, ground is paler than what stands on it, and the calmer it is the paler."""
WALL_TINT, WATER_TINT = 0.3, 0.22


@dataclass(frozen=True, slots=True, eq=False)
class TileArt:
    """A sprite as pixels, ready to be laid on a map."""

    sprite: Sprite
    drawings: tuple[Pixels, ...]
    faces: tuple[Pixels, ...]
    is_opaque: bool
    busyness: float
    verge: float = 1
    """How bright the ground stays along its edge, if it is a path."""


class Gallery:
    def __init__(self, content: Content, look: LookName) -> None:
        self._content, self.look = content, look
        self.tile_art = cache(self._tile_art)
        self._drawn = cache(self._draw)

    def palette(self, setting: str) -> Palette:
        return self._content[Palette].get(setting) or Palette()

    def portrait(self, look: LookView) -> Pixels:
        found = self._drawn(Portrait, look.ids)
        return self.token(look) if found is None else found

    def token(self, look: LookView) -> Pixels:
        if self.look == "letters":
            return self._letter(look, 2 * PORTRAIT_SIDE)
        art = self.tile_art(look, "")
        return (art.faces or art.drawings)[0]

    def icon(self, *ids: str) -> Pixels | None:
        return self._drawn(Icon, ids)

    def plate(self, *ids: str) -> Pixels | None:
        return self._drawn(Plate, ids)

    def _draw(self, kind: type[Picture], ids: tuple[str, ...]) -> Pixels | None:
        entries = self._content[kind]
        found = next((entries[name] for name in ids if name in entries), None)
        return self._pixels(found.drawing, found.inks) if found and self.look != "letters" else None

    def _tile_art(self, look: LookView, setting: str) -> TileArt:
        sprites = self._content[Sprite]
        sprite = next((sprites[name] for name in look.ids if name in sprites), None)
        if sprite is None:
            return TileArt(Sprite(()), (self._letter(look, SPRITE_SIDE),), (), bool(look.background), 1)
        inks = self.palette(setting).inks | sprite.inks
        first = from_drawing(sprite.drawings[0], INKS | inks)
        is_opaque = bool(first[..., 3].min() == 255)
        busyness = float(first[..., :3].std(axis=(0, 1)).sum())
        is_ground = is_opaque and not sprite.face
        strength = max(FAINTEST_GROUND, min(busyness / BUSY_GROUND, BOLDEST_GROUND)) if is_ground else 1
        tint = WALL_TINT if sprite.face else WATER_TINT if is_ground and sprite.moves else 0
        drawings = tuple(self._pixels(drawing, inks, strength, tint) for drawing in sprite.drawings)
        faces = tuple(self._pixels(drawing, inks, strength, tint / 2) for drawing in sprite.face)
        return TileArt(sprite, drawings, faces, is_opaque, busyness, verge=0.25 if self.look == "ink" else 0.72)

    def _pixels(self, drawing: str, inks: Mapping[str, str], strength: float = 1, tint: float = 0) -> Pixels:
        pixels = from_drawing(drawing, {**INKS, **inks})
        return engraved(pixels, strength, tint) if self.look == "ink" else pixels

    def _letter(self, look: LookView, side: int) -> Pixels:
        cover = np.asarray(TYPEFACE.tile(ord(look.glyph[:1] or " "), side, side))[..., 3:] / 255
        ink = BLACK if self.look == "ink" else colour(look.colour)
        if look.background is None or side != SPRITE_SIDE:
            return np.asarray(np.dstack([np.full((side, side, 3), ink), cover * 255]), np.uint8)
        ground = PAPER if self.look == "ink" else colour(look.background)
        return np.asarray(np.array([*ground, 255]) * (1 - cover) + np.array([*ink, 255]) * cover, np.uint8)
