"""What a small game shows: a map of square tiles, and a few lines beside it."""

from msgspec import Struct

from engine.grid.points import Point
from engine.texts.catalogue import Text


class PageRow(Struct, frozen=True):
    words: Text | None
    colour: str | None = None
    share: float | None = None
    """How much of a bar is full."""


class Sprite(Struct, frozen=True):
    picture: str
    cell: Point | None
    side: int


class Page:
    """A map so many tiles wide and high. Colours are `#rrggbb`. The window adds the log, the keys and the layout."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._glyphs: dict[tuple[int, int], tuple[str, str]] = {}
        self._grounds: dict[tuple[int, int], str] = {}
        self._sprites: dict[Point, list[Sprite]] = {}
        self._names: dict[Point, Text] = {}
        self._rows: list[PageRow] = []
        self._followed: Point | None = None

    def tile(self, at: tuple[int, int], glyph: str, colour: str, ground: str | None = None) -> None:
        """Put a glyph on the map. It covers an earlier one, whose ground it keeps unless it has its own."""
        self._must_hold(at)
        if len(glyph) != 1:
            raise ValueError(f"a tile is one character, not {glyph!r}")
        self._glyphs[at] = glyph, colour
        self._sprites.pop(at, None)
        if ground:
            self._grounds[at] = ground

    def sprite(self, at: Point, picture: str, cell: Point | None = None, side: int = 16) -> None:
        """Put a PNG from the pack's folder on a tile, in place of its glyph and over any earlier sprite.

        With `cell`, the picture is a sheet of squares `side` pixels wide, and that is the column and row of one.
        """
        self._must_hold(at)
        self._glyphs.pop(at, None)
        self._sprites.setdefault(at, []).append(Sprite(picture, cell, side))

    def name(self, at: Point, words: Text) -> None:
        """Say what is on a tile, for when the mouse or the cursor is on it."""
        self._must_hold(at)
        self._names[at] = words

    def follow(self, at: Point) -> None:
        """Say where the player is. A large map then scrolls to keep that in sight, and a click takes a step from it."""
        self._must_hold(at)
        self._followed = at

    def line(self, words: Text | None = None, colour: str | None = None) -> None:
        """Add a line to the panel, or an empty one."""
        self._rows.append(PageRow(words, colour))

    def bar(self, words: Text, value: int, most: int, colour: str) -> None:
        """Add a line to the panel, over a bar that is `value` out of `most` full."""
        self._rows.append(PageRow(words, colour, max(0, min(value, most)) / max(most, 1)))

    def _must_hold(self, at: Point) -> None:
        if not (0 <= at[0] < self._width and 0 <= at[1] < self._height):
            raise ValueError(f"{at} is off a page of {self._width} by {self._height} tiles")
