"""Pixel art, written as rows of letters: one letter is one pixel, and names its ink. A PNG will do instead."""

import re
from dataclasses import field
from typing import Annotated, ClassVar, Literal

from engine.packs.content import PICTURE, Ref, Within, collection
from engine.packs.files.pictures import image_in
from engine.texts.messages import tr
from engine.values.frozen import frozen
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
    "!": "ffd84a",  # a sign, such as the arrow on stairs, which the ink look prints in red
    "_": "00000066",  # a shadow on whatever lies under it
    ".": "00000000",
}
INKS = {
    letter: f"#{code}" for letters, codes in RAMPS.items() for letter, code in zip(letters, codes.split(), strict=True)
}
INK_CODE = re.compile(r"#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?")
SPRITE_SIDE, PORTRAIT_SIDE = 16, 48
LARGEST_PROP = 40
SPILL = 4
"""How many pixels a sprite that spills reaches into each neighbour."""
JOINED_FORMS = ("alone", "across", "down", "crossing", "amid")
"""The squares of a drawing that joins, from left to right."""
Drawing = Annotated[str, PICTURE]
SpriteId = Annotated[str, Ref("sprites")]


@collection("sprites")
@frozen
class Sprite:
    """The map picture of the look, or of the hero class, with this id. Clear pixels show the ground about it.

    Of several `drawings` each spot has its own, or with `moves` they are shown in turn. A `face` is shown instead
    where the tile below is of another kind. One that `glows` lights what is near in that colour. One that `turns` is
    drawn for a way that runs east and west, and turned for the other. `sideways` is for a door or window in a
    wall that runs north and south. It stands `on` that sprite, or on the floor about it, or `else_on` that sprite.

    A landmark's drawings cover all its squares. Those of one that `joins` are five squares in a row: alone, running
    across, running down, a crossing, and amid its like. Those of one that `spills` over its neighbours are 24×24.
    Behind a battle, one that is `flat` lies on the ground though it does not fill its square.
    """

    drawings: tuple[Drawing, ...]
    inks: dict[str, str] = field(default_factory=dict)
    face: tuple[Drawing, ...] = ()
    moves: bool = False
    glows: str | None = None
    edge: Literal["square", "ragged", "path"] = "square"
    turns: bool = False
    sideways: tuple[Drawing, ...] = ()
    on: SpriteId | None = None
    else_on: SpriteId | None = None
    joins: Literal["mass", "walls", "ways"] | None = None
    spills: bool = False
    flat: bool = False
    cosmetic: ClassVar[bool] = True

    @property
    def size(self) -> tuple[int, int]:
        """The width and height in pixels that each of its drawings should have."""
        if self.joins:
            return SPRITE_SIDE * len(JOINED_FORMS), SPRITE_SIDE
        if self.spills:
            return SPRITE_SIDE + 2 * SPILL, SPRITE_SIDE + 2 * SPILL
        image, rows = image_in(self.drawings[0]), self.drawings[0].split() or [""]
        width, height = image.size if image else (len(rows[len(rows) // 2]), len(rows))
        return max(1, round(width / SPRITE_SIDE)) * SPRITE_SIDE, max(1, round(height / SPRITE_SIDE)) * SPRITE_SIDE

    def mistakes(self) -> Mistakes:
        yield from _bad_colours("inks", self.inks)
        if self.glows and not INK_CODE.fullmatch(self.glows):
            yield ("glows",), tr("expected a colour such as #ffb347, not {!r}", self.glows)
        if not self.drawings:
            yield ("drawings",), tr("expected at least one drawing")
            return
        if (self.joins or self.spills) and (self.face or self.sideways or (self.joins and self.spills)):
            yield ("joins" if self.joins else "spills",), tr("joins and spills go with no face, sideways or each other")
        for key, drawings in (("drawings", self.drawings), ("face", self.face), ("sideways", self.sideways)):
            for drawing in drawings:
                yield from _bad_drawing(key, drawing, self.inks, self.size)


@collection("props")
@frozen
class Props:
    """What stands on the land's tile with this id, such as trees. A hundred tiles have `density` of its `drawings`."""

    drawings: tuple[Drawing, ...]
    density: Annotated[int, Within(1, 400)] = 100
    inks: dict[str, str] = field(default_factory=dict)
    cosmetic: ClassVar[bool] = True

    def mistakes(self) -> Mistakes:
        yield from _bad_colours("inks", self.inks)
        if not self.drawings:
            yield ("drawings",), tr("expected at least one drawing")
        for drawing in self.drawings:
            yield from _bad_drawing("drawings", drawing, self.inks, None)
            image, rows = image_in(drawing), drawing.split()
            if max(image.size if image else (len(rows), *map(len, rows))) > LARGEST_PROP:
                yield ("drawings",), tr("a drawing may be at most {}×{} pixels", LARGEST_PROP, LARGEST_PROP)


@frozen
class Picture:
    """A drawing with its own `inks`, which add letters to the common ones or give them other colours."""

    drawing: Drawing
    inks: dict[str, str] = field(default_factory=dict)
    side: ClassVar[int | None] = None
    cosmetic: ClassVar[bool] = True

    def mistakes(self) -> Mistakes:
        yield from _bad_colours("inks", self.inks)
        yield from _bad_drawing("drawing", self.drawing, self.inks, (self.side, self.side) if self.side else None)


@collection("portraits")
@frozen
class Portrait(Picture):
    """The portrait of the card, class or ally with this id."""

    side: ClassVar[int | None] = PORTRAIT_SIDE


@collection("icons")
@frozen
class Icon(Picture):
    """The icon of the item with this id, or else of every item of this sort."""

    side: ClassVar[int | None] = SPRITE_SIDE


@collection("plates")
@frozen
class Plate(Picture):
    """A picture of any size: `title`, `won`, `lost`, or of the terrain, place, adventure or `ADVENTURE.ROOM` of its id.

    That of an adventure is behind the battles in its `rooms`, or in all if it names none. Outdoors at night a plate is
    moonlit, but for the inks that have a colour of their own by `night`.
    """

    rooms: tuple[str, ...] | None = None
    night: dict[str, str] = field(default_factory=dict)

    def mistakes(self) -> Mistakes:
        yield from Picture.mistakes(self)
        yield from _bad_colours("night", self.night)


@collection("palettes")
@frozen
class Palette:
    """The colours of the adventure with this id: `inks` for its sprites, and the party's `light`."""

    inks: dict[str, str] = field(default_factory=dict)
    light: str = "#ffe2b0"
    cosmetic: ClassVar[bool] = True

    def mistakes(self) -> Mistakes:
        yield from _bad_colours("inks", self.inks)
        if not INK_CODE.fullmatch(self.light):
            yield ("light",), tr("expected a colour such as #ffe2b0, not {!r}", self.light)


def _bad_colours(key: str, inks: dict[str, str]) -> Mistakes:
    for letter, code in inks.items():
        if len(letter) != 1 or not "!" <= letter <= "~":
            yield (key, letter), tr("an ink is named by one Latin letter, digit or sign")
        if not INK_CODE.fullmatch(code):
            yield (key, letter), tr("expected a colour such as #8c5a35, not {!r}", code)


def _bad_drawing(key: str, drawing: str, inks: dict[str, str], size: tuple[int, int] | None) -> Mistakes:
    wide, high = size or (0, 0)
    if image := image_in(drawing):
        if size and image.size != size:
            yield (key,), tr("the picture is {}×{} pixels; make it {}×{}", image.width, image.height, wide, high)
        return
    rows = drawing.split()
    if not rows or (high and len(rows) != high):
        yield (key,), tr("a drawing has {} rows, and should have {}", len(rows), high or "some")
    for number, row in enumerate(rows, 1):
        if len(row) != (width := wide or len(rows[0])):
            yield (key,), tr("row {} of a drawing has {} pixels, and should have {}", number, len(row), width)
    if strange := sorted(set("".join(rows)) - INKS.keys() - inks.keys()):
        yield (key,), tr("no ink is named {}: add it to inks", tr(" or ").join(map(repr, strange)))
