"""Reads a drawing: rows of characters, in which `.` is the room's ground, `#` its edge, and a space is nothing."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.grid.points import Point
from engine.packs.files.toml_files import KeyPath, TextRow
from engine.texts.messages import tr
from game.rules.castle.content import Legend, Mark
from game.rules.land.content import Tile

GROUND, EDGE, BLANK = ".", "#", " "
LONGEST_SIDE = 200


class LayoutError(ValueError):
    """A castle cannot be laid out as it is written. `path` is the keys of the cause within the adventure."""

    def __init__(self, path: KeyPath, message: str) -> None:
        super().__init__(message)
        self.path = path


class Square(NamedTuple):
    """One character of a drawing, with what it means and where it was written."""

    meaning: str | tuple[str, ...] | Mark
    path: KeyPath
    written_at: Point | None = None

    def mistake(self, message: str) -> LayoutError:
        if self.written_at is None:
            return LayoutError(self.path, message)
        x, y = self.written_at
        return LayoutError((*self.path, TextRow(y)), tr("row {}, column {}: {}", y + 1, x + 1, message))

    @property
    def tile(self) -> str | None:
        """The one tile that it names, if it does."""
        named = self.meaning.tile if isinstance(self.meaning, Mark) else self.meaning
        return named if isinstance(named, str) else None


Drawing = dict[Point, Square]


class Symmetry(NamedTuple):
    """A quarter turn or none, and then a mirroring of each axis by 1 or -1."""

    is_turned: bool
    across: int
    down: int

    def of(self, point: Point) -> Point:
        x, y = point[::-1] if self.is_turned else point
        return x * self.across, y * self.down


MIRRORINGS = [Symmetry(False, across, down) for across in (1, -1) for down in (1, -1)]
SYMMETRIES = [*MIRRORINGS, *(one._replace(is_turned=True) for one in MIRRORINGS)]


def read_drawing(written: str, legend: Legend, path: KeyPath, tiles: Mapping[str, Tile]) -> Drawing:
    """Return the squares that are not blank. Raises `LayoutError`."""
    rows = written.rstrip().split("\n")
    if max(len(rows), *(len(row.rstrip()) for row in rows)) > LONGEST_SIDE:
        raise LayoutError(path, tr("a drawing may be {} characters wide and high", LONGEST_SIDE))
    drawing: Drawing = {}
    for y, row in enumerate(rows):
        for x, character in enumerate(row.rstrip()):
            if character != BLANK:
                drawing[x, y] = square = Square(legend.get(character, character), path, (x, y))
                if character not in legend and character not in (GROUND, EDGE):
                    raise square.mistake(tr("{!r} is not in the legend", character))
    pieces_of_landmarks(drawing, tiles)
    return drawing


def pieces_of_landmarks(drawing: Drawing, tiles: Mapping[str, Tile]) -> dict[Point, int]:
    """Number the squares of each landmark in reading order. Raises `LayoutError` if one is not whole."""
    named = {point: name for point, square in drawing.items() if (name := square.tile) and name in tiles}
    large = {name for name in {*named.values()} if tiles[name].size != (1, 1)}
    pieces: dict[Point, int] = {}
    for y, x, name in sorted((y, x, name) for (x, y), name in named.items() if name in large):
        width, height = tiles[name].size
        for piece in range(width * height) if (x, y) not in pieces else ():
            point = x + piece % width, y + piece // width
            if named.get(point) != name or point in pieces:
                raise drawing[x, y].mistake(
                    tr("{!r} must cover {} squares across and {} down from here", name, width, height)
                )
            pieces[point] = piece
    return pieces


def moved(drawing: Drawing, by: Point, symmetry: Symmetry = MIRRORINGS[0]) -> Drawing:
    """Shift a drawing, and then turn or mirror it about the origin."""
    return {symmetry.of((x + by[0], y + by[1])): square for (x, y), square in drawing.items()}


def bounds_of(points: Mapping[Point, object]) -> tuple[int, int, int, int]:
    """Return the least and greatest x and y, as left, top, right and bottom."""
    across, down = zip(*points, strict=True)
    return min(across), min(down), max(across), max(down)
