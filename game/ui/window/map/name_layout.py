"""Finds room on the land for the name of every place, so that no name hides a place or another name."""

import math
from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from engine.grid.points import Point
from engine.window.drawing.geometry import Rect
from game.ui.window.map.camera import Camera

Label = tuple[tuple[Rect, str], ...]
"""The lines of a name, each with its cells."""
FARTHEST, SPACE = 3, 2
GAP_COST, BREAK_COST, SIDE_COST, ABOVE_COST, HIDING_COST, CROWDING_COST = 60, 5, 5, 2, 2, 9
"""What is held against a label for each row between it and its place, a second line, and so on."""


class _Option(NamedTuple):
    """A way to write a name. `cells` has a bit for each cell that it covers."""

    cost: int
    x: int
    y: int
    lines: tuple[str, ...]
    cells: int


@lru_cache(maxsize=4)
def lay_out_names(
    camera: Camera, names: tuple[tuple[Point, str], ...], others: frozenset[Point], *, is_enlarged: bool
) -> dict[Point, Label]:
    """Return a label for each named tile in sight. It avoids the tiles in `others` where it can.

    The place with the fewest spots left right beside it chooses first.
    """

    def bits(rect: Rect) -> int:
        left, stride = max(0, rect.x), camera.rect.right + 2 * SPACE
        row = (1 << max(0, min(rect.right, stride) - left)) - 1
        return sum(row << (y * stride + left) for y in range(max(0, rect.y), rect.bottom))

    window = camera.window
    shown = {point: name for point, name in names if camera.rect.holds(*camera.cells_over(point)[:2])}
    pictures = {point: picture_cells(camera, point, is_enlarged=is_enlarged) for point in shown}
    covered = reduce(or_, map(bits, pictures.values()), 0)
    minor = reduce(or_, (bits(camera.cells_over(point)) for point in others if window.holds(*point)), 0)
    options: dict[Point, list[_Option]] = {point: [] for point in shown}
    for point, name in shown.items():
        by_others = reduce(or_, (bits(box.inset(-1, -1)) for one, box in pictures.items() if one != point), 0)
        for cost, box, lines in _spots(name, pictures[point], camera.rect):
            if not (cells := bits(box)) & covered:
                hidden = HIDING_COST * (cells & minor).bit_count() + CROWDING_COST * bool(cells & by_others)
                options[point].append(_Option(cost + hidden, box.x, box.y, lines, cells))
    labels = {}
    while options := {point: left for point, left in options.items() if left}:
        point = min(options, key=lambda point: sum(option.cost < GAP_COST for option in options[point]))
        _, x, y, lines, _ = min(options.pop(point))
        width = max(map(len, lines))
        labels[point] = tuple(
            (Rect(x + (width - len(line)) // 2, y + row, len(line), 1), line) for row, line in enumerate(lines)
        )
        taken = bits(Rect(x, y, width, len(lines)).inset(-SPACE))
        options = {point: [one for one in left if not one.cells & taken] for point, left in options.items()}
    return labels


def picture_cells(camera: Camera, point: Point, *, is_enlarged: bool) -> Rect:
    """Return the text cells that a place's picture takes up. An enlarged one is two tiles wide and high."""
    if not is_enlarged:
        return camera.cells_over(point)
    left, top = map(math.floor, camera.cell_of(point[0] - 0.35, point[1] - 0.6))
    right, bottom = map(math.ceil, camera.cell_of(point[0] + 1.35, point[1] + 0.75))
    return Rect(left, top, right - left, bottom - top)


def _spots(name: str, picture: Rect, within: Rect) -> Iterator[tuple[int, Rect, tuple[str, ...]]]:
    """Yield the ways to write a name below, above and beside a picture, each with what is held against it."""
    for lines in _line_breaks(name):
        width, height, broken = max(map(len, lines)), len(lines), BREAK_COST * (len(lines) - 1)
        centred = picture.x + (picture.width - width) // 2
        for gap in range(FARTHEST):
            corners = [
                (abs(x - centred) + cost, x, y)
                for cost, y in ((0, picture.bottom + gap), (ABOVE_COST, picture.y - height - gap))
                for x in (centred, *range(picture.x - width + 2, picture.right - 1, 3))
            ]
            corners += [
                (SIDE_COST + abs(picture.bottom - height - y), x, y)
                for x in (picture.right + 2 * gap, picture.x - width - 2 * gap)
                for y in range(picture.y - height + 1, picture.bottom)
            ]
            for cost, x, y in corners:
                if within.holds(x, y) and within.holds(x + width - 1, y + height - 1):
                    yield cost + broken + GAP_COST * gap, Rect(x, y, width, height), lines


def _line_breaks(name: str) -> Iterator[tuple[str, ...]]:
    """Yield the name on one line, and on two as even as may be.

    >>> list(_line_breaks("the Last Lamp"))
    [('the Last Lamp',), ('the Last', 'Lamp')]
    """
    yield (name,)
    if spaces := [at for at, letter in enumerate(name) if letter == " "]:
        at = min(spaces, key=lambda at: abs(2 * at + 1 - len(name)))
        yield name[:at], name[at + 1 :]
