"""Pixel art, written as rows of letters: one letter is one pixel, and names its ink. A PNG will do instead."""

import re
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from engine.packs.content import PICTURE, collection
from engine.packs.files.pictures import image_in
from game.rules.core.units import Mistakes

RAMPS = {
    "K": "0f0d14",  # outline
    "ABCDEW": "2b2836 4a4758 757285 a6a4b3 d5d4dc fbf7ec",  # grey
    "abcde": "38231d 5e3a26 8c5a35 b98549 e0b673",  # brown
    "fghi": "8a4a3c c4785a eaa983 fbd7b4",  # skin
    "jl": "b8ab8c e6dcc0",  # bone
    "mnop": "4d1524 8f2231 d13b36 f4775a",  # red
    "qrst": "9a5316 e08a1e f7c43c fff09a",  # gold
    "uv": "a63a72 ec7fae",  # pink
    "xyz": "4a4a26 7d7a3e b0ad70",  # olive
    "FGHIJ": "14291f 24502e 3f7d36 74ad42 bcdc6e",  # green
    "LMNOP": "16213f 24427a 3a73b8 66b0e0 b5e8f5",  # blue
    "QRST": "2a1745 522a7d 8a4fb8 c58fe6",  # violet
    "UVX": "12403f 1f7a6e 4cc2a0",  # teal
    "12345": "211d22 443c3c 6b6058 968877 c2b49b",  # masonry, which a castle's palette replaces
    "6789": "24211f 34302c 423d37 544d44",  # paving, likewise
    "_": "00000066",  # a shadow on whatever lies under it
    ".": "00000000",
}
INKS = {
    letter: f"#{code}" for letters, codes in RAMPS.items() for letter, code in zip(letters, codes.split(), strict=True)
}
INK_CODE = re.compile(r"#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?")
SPRITE_SIDE, PORTRAIT_SIDE = 16, 48
Drawing = Annotated[str, PICTURE]


@collection("sprites")
@dataclass(frozen=True, slots=True)
class Sprite:
    """The map picture of the look, or of the hero class, with this id. Clear pixels show the ground about it.

    Of several `drawings` each spot has its own, or with `moves` they are shown in turn. A `face` is shown instead
    where the tile below is of another kind. One that `glows` lights what is near in that colour. One that `turns` is
    drawn for a way that runs east and west, and turned for the other.
    """

    drawings: tuple[Drawing, ...]
    inks: dict[str, str] = field(default_factory=dict)
    face: tuple[Drawing, ...] = ()
    moves: bool = False
    glows: str | None = None
    edge: Literal["square", "ragged", "path"] = "square"
    turns: bool = False
    cosmetic: ClassVar[bool] = True

    def mistakes(self) -> Mistakes:
        yield from _bad_colours("inks", self.inks)
        if self.glows and not INK_CODE.fullmatch(self.glows):
            yield ("glows",), f"expected a colour such as #ffb347, not {self.glows!r}"
        if not self.drawings:
            yield ("drawings",), "expected at least one drawing"
        for key, drawings in (("drawings", self.drawings), ("face", self.face)):
            for drawing in drawings:
                yield from _bad_drawing(key, drawing, self.inks, SPRITE_SIDE)


@dataclass(frozen=True, slots=True)
class Picture:
    """A drawing with its own `inks`, which add letters to the common ones or give them other colours."""

    drawing: Drawing
    inks: dict[str, str] = field(default_factory=dict)
    side: ClassVar[int | None] = None
    cosmetic: ClassVar[bool] = True

    def mistakes(self) -> Mistakes:
        yield from _bad_colours("inks", self.inks)
        yield from _bad_drawing("drawing", self.drawing, self.inks, self.side)


@collection("portraits")
@dataclass(frozen=True, slots=True)
class Portrait(Picture):
    """The portrait of the card, class or ally with this id."""

    side: ClassVar[int | None] = PORTRAIT_SIDE


@collection("icons")
@dataclass(frozen=True, slots=True)
class Icon(Picture):
    """The icon of the item with this id, or else of every item of this sort."""

    side: ClassVar[int | None] = SPRITE_SIDE


@collection("plates")
@dataclass(frozen=True, slots=True)
class Plate(Picture):
    """A picture of any size: `title`, `won`, `lost`, or behind the battles of the adventure or terrain with this id."""


@collection("palettes")
@dataclass(frozen=True, slots=True)
class Palette:
    """The colours of the adventure with this id: `inks` for its sprites, and the party's `light`."""

    inks: dict[str, str] = field(default_factory=dict)
    light: str = "#ffe2b0"
    cosmetic: ClassVar[bool] = True

    def mistakes(self) -> Mistakes:
        yield from _bad_colours("inks", self.inks)
        if not INK_CODE.fullmatch(self.light):
            yield ("light",), f"expected a colour such as #ffe2b0, not {self.light!r}"


def _bad_colours(key: str, inks: dict[str, str]) -> Mistakes:
    for letter, code in inks.items():
        if len(letter) != 1 or not "!" <= letter <= "~":
            yield (key, letter), "an ink is named by one Latin letter, digit or sign"
        if not INK_CODE.fullmatch(code):
            yield (key, letter), f"expected a colour such as #8c5a35, not {code!r}"


def _bad_drawing(key: str, drawing: str, inks: dict[str, str], side: int | None) -> Mistakes:
    if image := image_in(drawing):
        if side and image.size != (side, side):
            yield (key,), f"the picture is {image.width}×{image.height} pixels; make it {side}×{side}"
        return
    rows = drawing.split()
    if not rows or (side and len(rows) != side):
        yield (key,), f"a drawing has {len(rows)} rows, and should have {side or 'some'}"
    for number, row in enumerate(rows, 1):
        if len(row) != (width := side or len(rows[0])):
            yield (key,), f"row {number} of a drawing has {len(row)} pixels, and should have {width}"
    if strange := sorted(set("".join(rows)) - INKS.keys() - inks.keys()):
        yield (key,), f"no ink is named {' or '.join(map(repr, strange))}: add it to inks"
