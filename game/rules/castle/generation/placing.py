"""Puts each room of a floor in its place, as a drawing.

A room with a `corner` stands there. The others keep their cells in the sketch, in columns and rows that are as narrow
as their rooms allow, so that neighbours share walls.
"""

from collections.abc import Mapping

from engine.grid.points import Point
from engine.texts.messages import tr
from engine.turns.dice import Stream
from engine.values.frozen import frozen
from game.rules.castle.content import Adventure, Mark, Shape, WrittenRoom, are_beside
from game.rules.castle.generation.drawings import (
    EDGE,
    GROUND,
    MIRRORINGS,
    SYMMETRIES,
    Drawing,
    LayoutError,
    Square,
    Symmetry,
    bounds_of,
    moved,
    read_drawing,
)
from game.rules.land.content import Tile

MOST_GROWTH = 3
"""How many tiles a room of the sketch may grow by, to reach its neighbour's wall."""
SKETCH_APART = 6
PILLAR = ("pillar", GROUND)
"""A square that is a pillar wherever that blocks no way."""


def symmetries_of(adventure: Adventure, tiles: Mapping[str, Tile]) -> list[Symmetry]:
    """Return the ways that a castle may lie. A landmark is drawn upright, so only a square one can be turned."""
    legends = (adventure.legend, *(room.legend for room in adventure.rooms.values()))
    named = (Square(meaning, ()).tile for legend in legends for meaning in legend.values())
    are_square = all(tiles[name].size[0] == tiles[name].size[1] for name in named if name)
    return SYMMETRIES if adventure.turns and are_square else MIRRORINGS


@frozen
class Placer:
    """`gap` is left between the cells of the sketch. With a `variant`, each room takes that one of its drawings."""

    adventure: Adventure
    tiles: Mapping[str, Tile]
    symmetries: list[Symmetry]
    stream: Stream
    gap: int
    variant: int | None

    def place(self, keys: list[str], scenery: Drawing) -> dict[str, Drawing]:
        rooms, placed = self.adventure.rooms, {}
        for key in keys:
            if corner := rooms[key].corner:
                placed[key] = moved(self._drawn(key) or self._shaped(key, rooms[key].size), corner)
        taken = [bounds_of(drawing)[2] + SKETCH_APART for drawing in (scenery, *placed.values()) if drawing]
        placed |= self._sketched([key for key in keys if key not in placed], max(taken, default=0))
        return {key: placed[key] for key in keys}

    def _drawn(self, key: str) -> Drawing:
        room = self.adventure.rooms[key]
        if not room.drawings:
            return {}
        number = self.stream.below(len(room.drawings)) if self.variant is None else self.variant % len(room.drawings)
        path = ("rooms", key, "drawings", number)
        if not (drawing := read_drawing(room.drawings[number], self.adventure.legend | room.legend, path, self.tiles)):
            raise LayoutError(path, tr("this drawing is empty"))
        return drawing

    def _sketched(self, keys: list[str], left: int) -> dict[str, Drawing]:
        rooms = self.adventure.rooms
        cells = {key: rooms[key].at or (0, 0) for key in keys}
        headings: dict[str, dict[str, Point]] = {key: {} for key in keys}
        for key in keys:
            for other in rooms[key].doors:
                if are_beside(rooms[key], rooms[other]):
                    dx, dy = cells[other][0] - cells[key][0], cells[other][1] - cells[key][1]
                    headings[key][other], headings[other][key] = (dx, dy), (-dx, -dy)
        drawn = {key: self._facing(drawing, headings[key]) for key in keys if (drawing := self._drawn(key))}
        sizes = {key: _inner_size(drawn[key]) if key in drawn else self._grown(rooms[key]) for key in keys}
        corners: dict[str, list[int]] = {key: [] for key in keys}
        for axis, start in ((0, left), (1, 0)):
            lines: dict[int, list[str]] = {}
            for key in keys:
                lines.setdefault(cells[key][axis], []).append(key)
            for _, line in sorted(lines.items()):
                span = max(sizes[key][axis] for key in line)
                for key in line:
                    sides = {heading[axis] for heading in headings[key].values()} - {0}
                    if key not in drawn and len(sides) == 2:
                        sizes[key][axis] = min(span, sizes[key][axis] + MOST_GROWTH)
                    spare = span - sizes[key][axis]
                    corners[key].append(start + (spare if sides == {1} else 0 if sides == {-1} else spare // 2))
                start += span + 1 + self.gap
        return {
            key: moved(drawn.get(key) or self._shaped(key, (sizes[key][0], sizes[key][1])), (x, y))
            for key, (x, y) in corners.items()
        }

    def _grown(self, room: WrittenRoom) -> list[int]:
        return [side + self.stream.below(2) for side in room.size]

    def _facing(self, drawing: Drawing, headings: dict[str, Point]) -> Drawing:
        """Turn a drawing so that its doors face the rooms that they lead to, with its inside beginning at (1, 1)."""
        left, top, right, bottom = bounds_of(drawing)
        doors = [
            ((2 * x - left - right, 2 * y - top - bottom), headings[square.meaning.door])
            for (x, y), square in drawing.items()
            if isinstance(square.meaning, Mark) and square.meaning.door in headings
        ]

        def misfit(symmetry: Symmetry) -> int:
            along = (symmetry.of(door)[axis] * heading[axis] for door, heading in doors for axis in (0, 1))
            return -sum(along)

        turned = moved(drawing, (0, 0), min(self.stream.shuffled(self.symmetries), key=misfit))
        left, top, _, _ = bounds_of(_inside(turned))
        return moved(turned, (1 - left, 1 - top))

    def _shaped(self, key: str, size: tuple[int, int]) -> Drawing:
        """Draw a room by its shape. Every shape holds the three middle rows and columns."""
        shape, (width, height), path = self.adventure.rooms[key].shape, size, ("rooms", key)
        drawing: Drawing = {}
        for y in range(height):
            bites = (self.stream.below(3), self.stream.below(3)) if shape == "cave" else (0, 0)
            for x in range(width):
                is_middle = abs(x - width // 2) <= 1 or abs(y - height // 2) <= 1
                if is_middle or _is_within(shape, size, (x, y), bites[x > width // 2]):
                    drawing[x + 1, y + 1] = Square(GROUND, path)
        for y in (2, height - 1) if shape == "pillars" else ():
            drawing |= {(x, y): Square(PILLAR, path) for x in range(2, width, 2)}
        return drawing


def _inside(drawing: Drawing) -> Drawing:
    def is_in_the_wall(square: Square) -> bool:
        return square.meaning == EDGE or (isinstance(square.meaning, Mark) and square.meaning.door is not None)

    return {point: square for point, square in drawing.items() if not is_in_the_wall(square)} or drawing


def _inner_size(drawing: Drawing) -> list[int]:
    _, _, right, bottom = bounds_of(_inside(drawing))
    return [right, bottom]


def _is_within(shape: Shape, size: tuple[int, int], point: Point, bite: int) -> bool:
    # Twice the distance from the middle, to stay in integers.
    (width, height), across, down = size, abs(2 * point[0] + 1 - size[0]), abs(2 * point[1] + 1 - size[1])
    if shape == "cross":
        return 2 * across < width or 2 * down < height
    if shape in ("round", "cave"):
        return ((across + 2 * bite) * height) ** 2 + (down * width) ** 2 <= (width * height) ** 2
    return True
