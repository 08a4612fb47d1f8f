"""Finds a place for a door or a path between two rooms. It touches no other, so no door can be avoided."""

import heapq
from dataclasses import dataclass, field

from engine.grid.points import DIRECTIONS, Point
from engine.turns.dice import Stream
from engine.values.frozen import frozen

STRAIGHT = DIRECTIONS[:4]
STEP_COST, TURN_COST, MOST_WHIM = 10, 4, 8
LONGEST_WAY = 60


@dataclass(slots=True)
class Groundwork:
    """A floor so far. `walked` says whose each walkable tile is. Nothing is dug in `solid` or outside `bounds`."""

    bounds: tuple[int, int, int, int]
    walked: dict[Point, str] = field(default_factory=dict)
    solid: set[Point] = field(default_factory=set)

    def touched_from(self, point: Point) -> set[str]:
        x, y = point
        return {owner for dx, dy in DIRECTIONS if (owner := self.walked.get((x + dx, y + dy))) is not None}

    def can_dig(self, point: Point) -> bool:
        left, top, right, bottom = self.bounds
        is_free = point not in self.solid and point not in self.walked
        return is_free and left <= point[0] <= right and top <= point[1] <= bottom


@frozen
class End:
    """A room that a way joins: its `open` tiles, and the only `doors` that the way may use, if it has any."""

    room: str
    open: dict[Point, None]
    doors: list[Point]

    def admits(self, point: Point) -> bool:
        is_beside = any((point[0] + dx, point[1] + dy) in self.open for dx, dy in STRAIGHT)
        return is_beside and (not self.doors or point in self.doors)


def find_way(work: Groundwork, start: End, goal: End, stream: Stream, *, winds: bool, is_narrow: bool) -> list[Point]:
    """Return the tiles of a short way, or none. One that `is_narrow` touches each room at its end alone."""
    beside = start.doors or dict.fromkeys((x + dx, y + dy) for x, y in start.open for dx, dy in STRAIGHT)
    queue: list[tuple[int, Point, tuple[Point, ...]]] = [
        (stream.below(MOST_WHIM), point, ()) for point in beside if work.can_dig(point) and start.admits(point)
    ]
    heapq.heapify(queue)
    passed: set[Point] = set()
    while queue:
        cost, (x, y), way = heapq.heappop(queue)
        touched = work.touched_from((x, y))
        if (x, y) in passed or not touched <= {start.room, goal.room} or (is_narrow and way and start.room in touched):
            continue
        passed.add((x, y))
        if goal.admits((x, y)):
            return [*way, (x, y)]
        if len(way) < LONGEST_WAY and not (is_narrow and goal.room in touched):
            for dx, dy in STRAIGHT:
                if (onward := (x + dx, y + dy)) not in passed and work.can_dig(onward):
                    extra = stream.below(MOST_WHIM) if winds else TURN_COST * (way[-1:] != ((x - dx, y - dy),))
                    heapq.heappush(queue, (cost + STEP_COST + extra, onward, (*way, (x, y))))
    return []


def widened(work: Groundwork, way: list[Point], rooms: set[str], width: int) -> list[Point]:
    """Return a way with the tiles beside it that touch nothing but its own rooms."""
    offsets = [(dx, dy) for dx in (0, 1, -1)[:width] for dy in (0, 1, -1)[:width]]
    near = dict.fromkeys((x + dx, y + dy) for x, y in way for dx, dy in offsets)
    return [point for point in near if work.can_dig(point) and work.touched_from(point) <= rooms]
