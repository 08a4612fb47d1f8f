"""A castle's floors as shapes to draw. The unit is a tile."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from engine.grid.points import Mask, Point, steps_between
from engine.values.frozen import frozen
from game.rules.castle.content import Adventure
from game.rules.castle.generation.layout import CastleLayout, lay_out
from game.rules.land.content import Tile
from game.tools.gm_book.context import BookContext

PAGE_WIDTH_MM, TALLEST_PLAN_MM, LARGEST_TILE_MM = 186, 200, 2.2
MARGIN = 2


@frozen
class Sign:
    """A symbol on a plan. `shape` is one of those in the plans' key."""

    shape: str
    at: Point
    label: str = ""


@frozen
class FloorPlan:
    """One floor to draw. `ground`, `dark` and `blocked` are SVG paths. `box` is its left, top, width and height."""

    level: int
    box: tuple[int, int, int, int]
    width_mm: float
    ground: str
    dark: str
    blocked: str
    signs: list[Sign]


def plans_of(book: BookContext, site: str) -> list[FloorPlan]:
    """Return a castle's floors: the one with the entrance, then those above it, then those below."""
    adventure, tiles = book.content[Adventure][site], book.content[Tile]
    layout = lay_out(book.content, book.seed, site)
    plans = []
    gate = adventure.rooms[adventure.entrance].floor
    for level in sorted(layout.floors, key=lambda level: (level < gate, abs(level - gate))):
        floor = layout.floors[level]
        kinds = [tiles[name] for name in floor.legend]
        is_walkable, in_rooms = np.array([kind.walkable for kind in kinds])[floor.tiles], floor.room_numbers > 0
        ground, blocked = is_walkable | in_rooms, in_rooms & ~is_walkable
        for way in layout.ways:
            for key, (x, y) in zip(way.rooms, way.ends, strict=True):
                if key in floor.rooms:
                    ground[y, x], blocked[y, x] = way.is_stairs or way.doorway.kind != "secret", False
        pillars = np.array([name == "pillar" for name in floor.legend])[floor.tiles] & in_rooms
        rows, columns = np.nonzero(ground)
        left, top = int(columns.min()) - MARGIN, int(rows.min()) - MARGIN
        width, height = int(columns.max()) + 1 + MARGIN - left, int(rows.max()) + 1 + MARGIN - top
        dark = np.isin(floor.room_numbers, [n for n, key in enumerate(floor.rooms, 1) if adventure.rooms[key].dark])
        signs = [Sign("pillar", point) for point in points_of(pillars)]
        signs += _signs(book, site, layout, floor.rooms)
        scale = min(LARGEST_TILE_MM, PAGE_WIDTH_MM / width, TALLEST_PLAN_MM / height)
        paths = path_of(ground), path_of(dark), path_of(blocked & ~pillars)
        plans.append(FloorPlan(level, (left, top, width, height), round(scale * width, 1), *paths, signs))
    return plans


def path_of(tiles: Mask) -> str:
    """Return an SVG path that covers these tiles.

    >>> path_of(np.array([[False, True, True]]))
    'M1 0h2v1h-2z'
    """
    strips = []
    for y, row in enumerate(tiles.tolist()):
        x = 0
        for is_in, alike in groupby(row):
            length = len(list(alike))
            strips += [f"M{x} {y}h{length}v1h-{length}z"] * is_in
            x += length
    return "".join(strips)


def points_of(tiles: Mask) -> list[Point]:
    return [(x, y) for y, x in np.argwhere(tiles).tolist()]


def _signs(book: BookContext, site: str, layout: CastleLayout, keys: list[str]) -> list[Sign]:
    adventure, numbers = book.content[Adventure][site], book.room_numbers(site)
    signs = [*_ways(layout, keys, numbers), *[Sign("exit", layout.exit)] * (adventure.entrance in keys)]
    for key in keys:
        room = adventure.rooms[key]
        for name, letter in book.letters(site, key).items():
            shape = "band" if name in room.bands else "chest" if name in room.chests else "thing"
            signs.append(Sign(shape, layout.spots[key, name], letter))
    taken = [sign.at for sign in signs]
    return [*(Sign("room", _clear_spot(layout, key, taken), str(numbers[key])) for key in keys), *signs]


def _ways(layout: CastleLayout, keys: list[str], numbers: dict[str, int]) -> Iterator[Sign]:
    for way in layout.ways:
        kind = way.doorway.kind
        for side in (0, 1) if way.is_stairs or kind == "secret" else (0,):
            if way.rooms[side] in keys and way.is_stairs:
                shape = "stairs" if kind in ("open", "door") else "shut_stairs"
                yield Sign(shape, way.ends[side], str(numbers[way.rooms[1 - side]]))
            elif way.rooms[side] in keys and kind != "open":
                yield Sign(kind, way.ends[side])


def _clear_spot(layout: CastleLayout, key: str, taken: list[Point]) -> Point:
    """Return a point near the middle of a room, where its number covers no sign and no wall."""
    shape = layout.spaces[key]
    reach = max(steps_between(point, shape.centre) for point in shape.floor) + 2
    near = [point for point in taken if steps_between(point, shape.centre) <= reach]

    def crowding(point: Point) -> tuple[int, int]:
        overlap = sum(max(0, 3 - abs(point[0] - x)) * max(0, 2 - abs(point[1] - y)) for x, y in near)
        return overlap + 3 * (point in shape.by_wall), abs(point[0] - shape.centre[0]) + abs(point[1] - shape.centre[1])

    return min(shape.open, key=crowding)
