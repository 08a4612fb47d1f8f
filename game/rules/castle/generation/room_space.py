"""The space in one room of a plan, and places in it that block nobody's way."""

from dataclasses import dataclass, field
from functools import cache

from engine.grid.points import DIRECTIONS, Point, steps_between
from engine.turns.dice import Stream


@dataclass(slots=True)
class RoomSpace:
    """A room's tiles while it is laid out. `open` ones can be walked on, and `kept` ones must stay so."""

    floor: list[Point] = field(default_factory=list)
    open: dict[Point, None] = field(default_factory=dict)
    kept: set[Point] = field(default_factory=set)
    centre: Point = (0, 0)
    by_wall: frozenset[Point] = frozenset()

    def survey(self) -> None:
        """Find its centre and the tiles along its walls, once all its tiles are known."""
        count, (across, down) = len(self.floor), map(sum, zip(*self.floor, strict=True))
        self.centre = min(self.open, key=lambda at: (at[0] * count - across) ** 2 + (at[1] * count - down) ** 2)
        self.kept.add(self.centre)
        self.by_wall = frozenset(
            (x, y) for x, y in self.open if not self.open.keys() >= {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        )

    def cut_off(self) -> list[Point]:
        """Return the open tiles that cannot be walked to from the largest part of the room."""
        parts, apart = [], dict(self.open)
        while apart:
            parts.append(part := [apart.popitem()[0]])
            for x, y in part:
                part += [near for dx, dy in DIRECTIONS if apart.pop(near := (x + dx, y + dy), True) is None]
        return sorted(point for part in sorted(parts, key=len)[:-1] for point in part)

    def around(self, point: Point) -> list[Point]:
        return [near for dx, dy in DIRECTIONS if (near := (point[0] + dx, point[1] + dy)) in self.open]

    def keep_clear(self, point: Point) -> None:
        self.kept.update((point, *self.around(point)))

    def keep_way_to(self, point: Point) -> None:
        self.kept.add(min(self.around(point), key=lambda near: steps_between(near, self.centre)))

    def block(self, point: Point) -> bool:
        """Put something on a tile, unless that would cut the room in two."""
        around = tuple([(x - point[0], y - point[1]) for x, y in self.around(point)])
        if point in self.kept or point not in self.open or not _are_joined(around):
            return False
        del self.open[point]
        return True

    def take_spot(self, stream: Stream, among: list[Point], *, by_wall: bool) -> Point | None:
        """Block one of these tiles, by a wall or away from one if it can, and return it."""
        for is_by_wall in (by_wall, not by_wall):
            left = [point for point in among if (point in self.by_wall) == is_by_wall]
            while left:
                if self.block(point := left.pop(stream.below(len(left)))):
                    return point
        return None


@cache
def _are_joined(tiles: tuple[Point, ...]) -> bool:
    joined, apart = list(tiles[:1]), list(tiles[1:])
    for tile in joined:
        joined += [near for near in apart if steps_between(tile, near) == 1]
        apart = [near for near in apart if near not in joined]
    return bool(joined) and not apart
