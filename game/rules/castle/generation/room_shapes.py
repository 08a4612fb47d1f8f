"""One room of a plan: its shape, and places in it that block nobody's way."""

from dataclasses import dataclass, field
from functools import cache

from engine.grid.points import DIRECTIONS, Point, steps_between
from engine.turns.dice import Stream
from game.rules.castle.content import Shape


@dataclass(slots=True)
class RoomShape:
    """A room's tiles while it is laid out. `open` ones can be walked on, in reading order; `kept` ones must stay so."""

    left: int
    top: int
    width: int
    height: int
    floor: list[Point] = field(default_factory=list)
    edge: frozenset[Point] = frozenset()
    open: dict[Point, None] = field(default_factory=dict)
    kept: set[Point] = field(default_factory=set)

    @property
    def centre(self) -> Point:
        return self.left + self.width // 2, self.top + self.height // 2

    def carve(self, shape: Shape, stream: Stream) -> list[Point]:
        """Fill in the floor and return the pillars. Every shape holds the three middle rows and columns, for doors."""
        centre_x, centre_y = self.centre
        for y in range(self.top, self.top + self.height):
            bites = (stream.below(3), stream.below(3)) if shape == "cave" else (0, 0)
            for x in range(self.left, self.left + self.width):
                is_middle = abs(x - centre_x) <= 1 or abs(y - centre_y) <= 1
                if is_middle or self._is_within(shape, x - self.left, y - self.top, bites[x > centre_x]):
                    self.floor.append((x, y))
        self.open = dict.fromkeys(self.floor)
        self.edge = frozenset(filter(self._is_by_wall, self.floor))
        self.kept.add(self.centre)
        if shape != "pillars":
            return []
        rows = (self.top + 1, self.top + self.height - 2)
        return [(x, y) for y in rows for x in range(self.left + 1, self.left + self.width - 1, 2)]

    def keep_clear(self, point: Point) -> None:
        self.kept.update((point[0] + dx, point[1] + dy) for dx, dy in DIRECTIONS)

    def block(self, point: Point) -> bool:
        """Put something on a tile, unless that would cut the room in two."""
        if point in self.kept or point not in self.open or not self._can_be_walked_round(point):
            return False
        del self.open[point]
        return True

    def find_spot(self, stream: Stream, *, by_wall: bool) -> Point | None:
        for is_by_wall in (by_wall, not by_wall):
            left = [point for point in self.open if (point in self.edge) == is_by_wall]
            while left:
                if self.block(point := left.pop(stream.below(len(left)))):
                    return point
        return None

    def place_fixture(self, stream: Stream, *, by_wall: bool) -> Point:
        """Block a spot that has a way up to it, and return it. In a crowded room, fixtures may stand side by side."""
        spot = self.find_spot(stream, by_wall=by_wall)
        if spot is None:
            raise ValueError(f"a room of {self.width}×{self.height} has no space left for what stands in it")
        self.kept.add(min(self._around(spot), key=lambda point: steps_between(point, self.centre)))
        return spot

    def _is_within(self, shape: Shape, x: int, y: int, bite: int) -> bool:
        # Twice the distance from the middle, to stay in integers.
        across, down = abs(2 * x + 1 - self.width), abs(2 * y + 1 - self.height)
        if shape == "cross":
            return 2 * across < self.width or 2 * down < self.height
        if shape in ("round", "cave"):
            across += 2 * bite
            return (across * self.height) ** 2 + (down * self.width) ** 2 <= (self.width * self.height) ** 2
        return True

    def _around(self, point: Point) -> list[Point]:
        return [near for dx, dy in DIRECTIONS if (near := (point[0] + dx, point[1] + dy)) in self.open]

    def _is_by_wall(self, point: Point) -> bool:
        x, y = point
        return not self.open.keys() >= {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}

    def _can_be_walked_round(self, point: Point) -> bool:
        x, y = point
        return _are_joined(tuple([(dx, dy) for dx, dy in DIRECTIONS if (x + dx, y + dy) in self.open]))


@cache
def _are_joined(tiles: tuple[Point, ...]) -> bool:
    joined, apart = list(tiles[:1]), list(tiles[1:])
    for tile in joined:
        joined += [near for near in apart if steps_between(tile, near) == 1]
        apart = [near for near in apart if near not in joined]
    return bool(joined) and not apart
