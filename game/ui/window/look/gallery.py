"""The packs' art as pixels, in one of the three looks. What has no picture is shown by its letter."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Protocol, TypeVar

import numpy as np
from msgspec import structs

from engine.packs.files.pictures import image_in
from engine.window.drawing.colours import colour
from engine.window.drawing.pixels import Pixels, fitted, from_drawing, laid_over
from game.client.content.art import (
    INKS,
    PORTRAIT_SIDE,
    SPILL,
    SPRITE_SIDE,
    Icon,
    Palette,
    Picture,
    Plate,
    Portrait,
    Props,
    Sprite,
)
from game.client.model import LookView
from game.client.settings import LookName
from game.rules.items.content import Goods
from game.rules.land.content import Tile
from game.ui.window.look.ink_look import BLACK, PAPER, RED, engraved
from game.ui.window.look.palette import MOONLIT_PLATE
from game.ui.window.look.typeface import TYPEFACE

T = TypeVar("T")
FAINTEST_GROUND, BOLDEST_GROUND, BUSY_GROUND = 0.2, 0.66, 110
"""In ink, ground is paler than what stands on it, and the calmer it is the paler."""
PROP_INK = 0.7
WALL_TINT, WATER_TINT = 0.3, 0.22


@dataclass(frozen=True, slots=True, eq=False)
class PreparedSprite:
    """A sprite that is ready to be laid on a map."""

    sprite: Sprite
    drawings: tuple[Pixels, ...]
    faces: tuple[Pixels, ...]
    is_opaque: bool
    busyness: float
    verge: float = 1
    """How bright the ground stays along its edge, if it is a path."""
    sideways: tuple[Pixels, ...] = ()
    is_wall: bool = False
    is_large: bool = False
    piece: tuple[int, int] | None = None

    def square(self, number: int) -> Pixels:
        """Return one of its drawings as a single square that stands alone."""
        pixels, start = self.drawings[number % len(self.drawings)], SPILL * self.sprite.spills
        return np.ascontiguousarray(pixels[start : start + SPRITE_SIDE, start : start + SPRITE_SIDE])


class Art(Hashable, Protocol):
    """Content, as far as pictures need it."""

    def __getitem__(self, kind: type[T], /) -> Mapping[str, T]: ...


class Gallery:
    def __init__(self, content: Art, look: LookName) -> None:
        self._content, self.look = content, look
        self.prepared = cache(self._prepare)
        self.named = cache(self._prepare_named)
        self._drawn = cache(self._draw)

    def palette(self, setting: str) -> Palette:
        return self._content[Palette].get(setting) or Palette()

    def portrait(self, look: LookView) -> Pixels:
        found = self._drawn(Portrait, look.ids)
        return self.token(look) if found is None else found

    def token(self, look: LookView) -> Pixels:
        if self.look == "letters":
            return self._letter(look, 2 * PORTRAIT_SIDE)
        prepared = self.prepared(structs.replace(look, piece=None), "")
        return prepared.faces[0] if prepared.faces else prepared.square(0)

    def glyph(self, look: LookView) -> str:
        """Return the character of a look. A landmark's glyph may have one for each piece, row after row."""
        tile = self._content[Tile].get(look.ids[0]) if look.piece and look.ids else None
        letters = look.glyph.replace("\n", "")
        if tile and look.piece and len(letters) == tile.size[0] * tile.size[1]:
            return letters[(look.piece[1] * tile.size[0] + look.piece[0]) % len(letters)]
        return letters[:1] or " "

    def props(self, look: LookView) -> tuple[list[Pixels], int]:
        """Return the drawings of what stands on a tile of the land, and how many stand on a hundred tiles."""
        if not (look.ids and (found := self._content[Props].get(look.ids[0]))):
            return [], 0
        return [self._pixels(drawing, found.inks, PROP_INK) for drawing in found.drawings], found.density

    def like(self, kind: str | None) -> tuple[str, ...]:
        """Return an item's id, and then that of the item which it is like."""
        goods = self._content[Goods].get(kind or "")
        return tuple(filter(None, (kind, goods.like if goods else None)))

    def icon(self, *ids: str) -> Pixels | None:
        return self._drawn(Icon, ids)

    def plate(self, *ids: str) -> Pixels | None:
        return self._drawn(Plate, ids)

    def plate_by_night(self, *ids: str) -> Pixels | None:
        """Return a plate in moonlight, with its lamps and stars lit."""
        plate = next((self._content[Plate][name] for name in ids if name in self._content[Plate]), None)
        if plate is None:
            return None
        pixels = from_drawing(plate.drawing, INKS | plate.inks)
        pixels[..., :3] = pixels[..., :3] * np.array(MOONLIT_PLATE)
        if plate.night and not image_in(plate.drawing):
            pixels = laid_over(pixels, from_drawing(plate.drawing, plate.night))
        return pixels

    def plates_of_room(self, site: str, room: str) -> tuple[str, ...]:
        """Return the ids under which a room's own plate may be found."""
        whole = self._content[Plate].get(site)
        return f"{site}.{room}", *[site] * bool(whole and (whole.rooms is None or room in whole.rooms))

    @cached_property
    def in_colour(self) -> "Gallery":
        """The same art in colour, for a picture that is put together first and inked afterwards."""
        return self if self.look == "colour" else Gallery(self._content, "colour")

    def whole(self, look: LookView, setting: str) -> PreparedSprite:
        """Return the sprite of a look. A landmark is neither cut nor shrunk."""
        name = next((name for name in look.ids if name in self._content[Sprite]), None)
        if name is None:
            letter = self._letter(look, SPRITE_SIDE)
            return PreparedSprite(Sprite(()), (letter,), (), bool(look.background), 1, piece=look.piece)
        return self.named(name, setting)

    def _draw(self, kind: type[Picture], ids: tuple[str, ...]) -> Pixels | None:
        entries = self._content[kind]
        found = next((entries[name] for name in ids if name in entries), None)
        return self._pixels(found.drawing, found.inks) if found and self.look != "letters" else None

    def _prepare(self, look: LookView, setting: str) -> PreparedSprite:
        whole = self.whole(look, setting)
        return _piece_of(whole, look.piece) if whole.is_large else whole

    def _prepare_named(self, name: str, setting: str) -> PreparedSprite:
        sprite, tile = self._content[Sprite][name], self._content[Tile].get(name)
        inks = self.palette(setting).inks | sprite.inks
        first = from_drawing(sprite.drawings[0], INKS | inks)
        is_opaque = bool(first[..., 3].min() == 255) and not sprite.spills
        is_large = first.shape[:2] != (SPRITE_SIDE, SPRITE_SIDE) and not (sprite.joins or sprite.spills)
        is_wall = bool(sprite.face or (tile and tile.wall))
        busyness = float(first[..., :3].std(axis=(0, 1)).sum())
        is_ground = (is_opaque or sprite.joins == "ways") and not (is_wall or is_large or sprite.sideways)
        strength = max(FAINTEST_GROUND, min(busyness / BUSY_GROUND, BOLDEST_GROUND)) if is_ground else 1
        is_mass = is_wall and (sprite.spills or sprite.joins == "mass")
        tint = WALL_TINT if sprite.face else WATER_TINT if is_mass or (is_ground and sprite.moves) else 0
        return PreparedSprite(
            sprite,
            tuple(self._pixels(drawing, inks, strength, tint) for drawing in sprite.drawings),
            tuple(self._pixels(drawing, inks, strength, tint / 2) for drawing in sprite.face),
            is_opaque,
            busyness,
            verge=0.25 if self.look == "ink" else 0.72,
            sideways=tuple(self._pixels(drawing, inks, strength, tint) for drawing in sprite.sideways),
            is_wall=is_wall,
            is_large=is_large,
        )

    def _pixels(self, drawing: str, inks: Mapping[str, str], strength: float = 1, tint: float = 0) -> Pixels:
        pixels = from_drawing(drawing, {**INKS, **inks})
        return engraved_with_red(pixels, strength, tint) if self.look == "ink" else pixels

    def _letter(self, look: LookView, side: int) -> Pixels:
        cover = np.asarray(TYPEFACE.tile(ord(self.glyph(look)), side, side))[..., 3:] / 255
        ink = BLACK if self.look == "ink" else colour(look.colour)
        if look.background is None or side != SPRITE_SIDE:
            return np.asarray(np.dstack([np.full((side, side, 3), ink), cover * 255]), np.uint8)
        ground = PAPER if self.look == "ink" else colour(look.background)
        return np.asarray(np.array([*ground, 255]) * (1 - cover) + np.array([*ink, 255]) * cover, np.uint8)


def engraved_with_red(pixels: Pixels, strength: float = 1, tint: float = 0) -> Pixels:
    """Redraw art in ink. What was drawn with `!` takes the red ink."""
    printed = engraved(pixels, strength, tint)
    printed[(pixels == (*colour(INKS["!"]), 255)).all(axis=2), :3] = RED
    return printed


def _piece_of(whole: PreparedSprite, piece: tuple[int, int] | None) -> PreparedSprite:
    """Cut one square out of a landmark. With no `piece`, shrink all of it to one square."""

    def cut(pixels: Pixels) -> Pixels:
        if piece is None:
            return np.asarray(fitted(pixels, SPRITE_SIDE, SPRITE_SIDE))
        left, top = piece[0] * SPRITE_SIDE % pixels.shape[1], piece[1] * SPRITE_SIDE % pixels.shape[0]
        return pixels[top : top + SPRITE_SIDE, left : left + SPRITE_SIDE].copy()

    drawings = tuple(map(cut, whole.drawings))
    return replace(whole, drawings=drawings, faces=(), sideways=(), is_opaque=False, piece=piece)
