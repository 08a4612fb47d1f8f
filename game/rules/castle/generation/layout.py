"""Lays a written graph of rooms out as tiles.

Rooms keep their cells in the author's sketch, so corridors never cross and the story holds. The seed flips the
sketch and picks each room's size and place in its cell, where the doors are, and where things stand.
"""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engine.grid.points import DIRECTIONS, Point
from engine.turns.dice import Stream
from game.rules.castle.content import PASSABLE, Adventure, Doorway
from game.rules.castle.generation.room_shapes import RoomShape
from game.rules.castle.generation.twists_and_treasure import Holdings

MARGIN = 2
AROUND_X, AROUND_Y = np.array(DIRECTIONS).T[:, :, np.newaxis]
# Three tiles hold two walls and a corridor between them.
LEAST_GUTTER = 3
DOOR_TILES = {"open": "corridor", "door": "door", "secret": "wall", "locked": "locked_door", "barred": "locked_door"}


@dataclass(slots=True)
class Floor:
    tiles: NDArray[np.uint8]
    room_numbers: NDArray[np.uint8]
    rooms: list[str]


@dataclass(frozen=True, slots=True)
class Passageway:
    """How two rooms are joined: by a corridor with these two ends, or by stairs on them."""

    rooms: tuple[str, str]
    doorway: Doorway
    ends: tuple[Point, Point]
    is_stairs: bool


@dataclass(slots=True)
class CastleLayout:
    legend: tuple[str, ...]
    floors: dict[int, Floor] = field(default_factory=dict)
    shapes: dict[str, RoomShape] = field(default_factory=dict)
    ways: list[Passageway] = field(default_factory=list)
    spots: dict[tuple[str, str], Point] = field(default_factory=dict)
    """Where each band, chest and thing stands, by room and id."""
    exit: Point = (0, 0)


def lay_out(seed: str, site: str, adventure: Adventure, holdings: Holdings, legend: tuple[str, ...]) -> CastleLayout:
    return _LayoutBuilder(Stream(seed, f"{site}/plan"), adventure, legend).build(holdings)


class _LayoutBuilder:
    def __init__(self, stream: Stream, adventure: Adventure, legend: tuple[str, ...]) -> None:
        self.stream, self.rooms, self.entrance = stream, adventure.rooms, adventure.entrance
        self.layout = CastleLayout(legend)
        flip_x, flip_y = stream.pick((1, -1)), stream.pick((1, -1))
        self.cells = {key: (room.at[0] * flip_x, room.at[1] * flip_y) for key, room in self.rooms.items()}
        self.gutters: dict[tuple[int, int, int], int] = {}
        """By floor, axis and cell: the line just past that cell along which corridors turn."""

    def build(self, holdings: Holdings) -> CastleLayout:
        pillars: dict[str, list[Point]] = {}
        for level in sorted({room.floor for room in self.rooms.values()}):
            pillars |= self._place_rooms(level)
        ways = [(key, other, door) for key, room in self.rooms.items() for other, door in room.doorways().items()]
        for key, other, doorway in sorted(ways, key=lambda way: not self._are_beside(way[0], way[1])):
            (self._dig_corridor if self._are_beside(key, other) else self._build_stairs)(key, other, doorway)
        self.layout.exit = self.layout.shapes[self.entrance].place_fixture(self.stream, by_wall=True)
        self._put(self.entrance, self.layout.exit, "exit")
        for key in self.rooms:
            self._furnish(key, pillars[key], holdings)
        return self.layout

    def _place_rooms(self, level: int) -> dict[str, list[Point]]:
        keys = [key for key, room in self.rooms.items() if room.floor == level]
        sizes = {key: tuple(side + self.stream.below(3) for side in self.rooms[key].size) for key in keys}
        corners: dict[str, list[int]] = {key: [] for key in keys}
        extent = []
        for axis in (0, 1):
            edge = MARGIN
            for cell in sorted({self.cells[key][axis] for key in keys}):
                in_line = [key for key in keys if self.cells[key][axis] == cell]
                span = max(sizes[key][axis] for key in in_line)
                for key in in_line:
                    corners[key].append(edge + self.stream.below(span - sizes[key][axis] + 1))
                self.gutters[level, axis, cell] = edge + span + 1
                edge += span + LEAST_GUTTER + self.stream.below(2)
            extent.append(edge)

        void = self.layout.legend.index("void")
        tiles = np.full((extent[1], extent[0]), void, dtype=np.uint8)
        floor = self.layout.floors[level] = Floor(tiles, np.zeros_like(tiles), keys)
        pillars = {}
        for number, key in enumerate(keys, 1):
            shape = self.layout.shapes[key] = RoomShape(*corners[key], *sizes[key])  # type: ignore[arg-type]
            pillars[key] = shape.carve(self.rooms[key].shape, self.stream)
            columns, rows = np.array(shape.floor).T
            self._dig(key, columns, rows, self.rooms[key].ground)
            floor.room_numbers[rows, columns] = number
        return pillars

    def _are_beside(self, key: str, other: str) -> bool:
        (x, y), (other_x, other_y) = self.cells[key], self.cells[other]
        return self.rooms[key].floor == self.rooms[other].floor and abs(x - other_x) + abs(y - other_y) == 1

    def _dig_corridor(self, key: str, other: str, doorway: Doorway) -> None:
        axis = 0 if self.cells[key][1] == self.cells[other][1] else 1
        is_forward = self.cells[key][axis] < self.cells[other][axis]
        ends = self._door_spot(key, axis, far_side=is_forward), self._door_spot(other, axis, far_side=not is_forward)
        turn = self.gutters[self.rooms[key].floor, axis, min(self.cells[key][axis], self.cells[other][axis])]
        bends = [(turn, end[1]) if axis == 0 else (end[0], turn) for end in ends]
        for (x, y), (last_x, last_y) in pairwise([ends[0], *bends, ends[1]]):
            columns = np.arange(min(x, last_x), max(x, last_x) + 1)
            self._dig(key, columns, np.arange(min(y, last_y), max(y, last_y) + 1), "corridor")
        self._put(key, ends[0], DOOR_TILES[doorway.kind])
        if doorway.kind == "secret":
            self._put(other, ends[1], DOOR_TILES["secret"])
        self.layout.ways.append(Passageway((key, other), doorway, ends, is_stairs=False))

    def _door_spot(self, key: str, axis: int, *, far_side: bool) -> Point:
        shape = self.layout.shapes[key]
        start, length = (shape.left, shape.width) if axis == 0 else (shape.top, shape.height)
        along, across = start + length if far_side else start - 1, shape.centre[1 - axis] + self.stream.between(-1, 1)
        spot = (along, across) if axis == 0 else (across, along)
        shape.keep_clear(spot)
        return spot

    def _build_stairs(self, key: str, other: str, doorway: Doorway) -> None:
        first, second = (self.layout.shapes[end].place_fixture(self.stream, by_wall=True) for end in (key, other))
        for end, spot in ((key, first), (other, second)):
            self._put(end, spot, "stairs" if doorway.kind in PASSABLE else DOOR_TILES[doorway.kind])
        self.layout.ways.append(Passageway((key, other), doorway, (first, second), is_stairs=True))

    def _furnish(self, key: str, pillars: list[Point], holdings: Holdings) -> None:
        room, shape = self.rooms[key], self.layout.shapes[key]
        for fixtures, by_wall in ((room.bands, False), (room.chests, True), (room.things, True)):
            for name, fixture in fixtures.items():
                if holdings.includes(fixture.twist):
                    self.layout.spots[key, name] = shape.place_fixture(self.stream, by_wall=by_wall)
        for pillar in filter(shape.block, pillars):
            self._put(key, pillar, "pillar")
        for tile, count in room.decor.items():
            for _ in range(count):
                if spot := shape.find_spot(self.stream, by_wall=self.stream.below(4) > 0):
                    self._put(key, spot, tile)

    def _dig(self, key: str, columns: NDArray[np.intp], rows: NDArray[np.intp], tile: str) -> None:
        """Set these tiles, and turn the void around them into wall."""
        tiles, index = self.layout.floors[self.rooms[key].floor].tiles, self.layout.legend.index
        around = rows + AROUND_Y, columns + AROUND_X
        tiles[around] = np.where(tiles[around] == index("void"), index("wall"), tiles[around])
        tiles[rows, columns] = index(tile)

    def _put(self, key: str, point: Point, tile: str) -> None:
        self.layout.floors[self.rooms[key].floor].tiles[point[1], point[0]] = self.layout.legend.index(tile)
