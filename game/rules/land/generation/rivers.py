"""Rivers: each rises in the mountains, and runs to a lake, another river or the edge of the map."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from engine.grid.points import Mask, Point, with_neighbours
from game.rules.land.generation.relief import Field, Window, gaps_squared, mask_of, steps_from, steps_from_edge
from game.rules.land.generation.tracks import BANK, Crossing

CROSSING_COST, MOUNTAIN_COST = 220, 160
BY_A_ROAD_COSTS = np.array([0, 0, 70, 14, 0])
BY_THE_EDGE_COSTS = np.array([300, 80, 30, 0])
BY_WATER_COSTS = np.array([0, 900, 200, 80, 30, 0])
"""What a tile costs a river, by how many steps it is from such a thing."""
LONG_REACH, SHORT_REACH = 16, 7
"""How far from its site the first river rises and ends, if it can, and how far the others do."""
FARTHEST_REACH = 31
"""How far a river looks for its spring and for its mouth."""
TILES_A_RIVER = 900
FLOWS = ((0, 1), (1, 0))
"""Along each axis of an array."""
POND = 5
"""The square of a pond's radius."""


class Rivers:
    """Digs rivers one by one. They keep a tile away from roads, but where they cross a straight piece square-on."""

    def __init__(self, tracks: list[list[Point]], ground: Field, mountains: Mask, lakes: Mask) -> None:
        self._shape, self._mountains = (ground.shape[0], ground.shape[1]), mountains
        from_road = steps_from(mask_of(self._shape, (tile for track in tracks for tile in track)), 4)
        self._is_open, self._from_edge = from_road > 1, steps_from_edge(self._shape, 3)
        costs = ground + BY_A_ROAD_COSTS[from_road] + BY_THE_EDGE_COSTS[self._from_edge] + MOUNTAIN_COST * mountains
        self._costs = costs * self._is_open
        crossings = [one for track in tracks for one in _straight_pieces(track) if self._has_open_banks(one)]
        self._crossings = [mask_of(self._shape, (one.at for one in crossings if one.flow == flow)) for flow in FLOWS]
        self._costs_to_cross = np.zeros_like(costs)
        for crossing, side in product(crossings, (-1, 0, 1)):
            # A bank costs more than the tile behind it, so that no river steps on one without crossing.
            behind = self._costs[crossing.bank(2 * side)[::-1]]
            self._costs_to_cross[crossing.bank(side)[::-1]] = CROSSING_COST + behind
        self.water, self.lakes = np.zeros(self._shape, np.bool_), lakes.copy()
        self.courses: list[list[Point]] = []
        """Each river's tiles, from its spring to its mouth."""

    def dig(self, past: Sequence[Crossing]) -> None:
        """Dig a river through each of these crossings, and then more where the land is dry."""
        for rank, crossing in enumerate(past):
            self._dig_through(crossing, past[rank + 1 :])
        feet = self._mountains & with_neighbours(~self._mountains) & (self._from_edge > 2)
        for _ in range(max(1, self.water.size // TILES_A_RIVER - len(past))):
            dryness = steps_from(self.water, 2 * LONG_REACH) + steps_from(self.lakes, SHORT_REACH)
            y, x = divmod(int((dryness * feet).argmax()), self._shape[1])
            if feet[y, x] and dryness[y, x] > 2 * SHORT_REACH:
                self._add(self._downstream((x, y), LONG_REACH, [], []))

    def _dig_through(self, crossing: Crossing, later: Sequence[Crossing]) -> None:
        """Dig the river that comes to this crossing from whichever bank is nearer to mountains."""
        reach = SHORT_REACH if self.courses else LONG_REACH
        kept = [one.bank(steps) for one in later for steps in range(-BANK, BANK + 1)]
        ways = {side: self._upstream(crossing, side, reach, kept) for side in (-1, 1)}
        side = min(ways, key=lambda side: (not ways[side], len(ways[side])))
        upper = [
            *(ways[side][::-1] or [crossing.bank(2 * side)]),
            crossing.bank(side),
            crossing.at,
            crossing.bank(-side),
        ]
        start = crossing.bank(-2 * side)
        self._add(upper + (self._downstream(start, reach, kept, upper) or [start]))

    def _upstream(self, crossing: Crossing, side: int, reach: int, kept: list[Point]) -> list[Point]:
        start, below = crossing.bank(2 * side), [crossing.bank(-side * steps) for steps in range(-1, BANK + 2)]
        if not self._is_on_map(start):
            return []
        window = Window(self._shape, start, start, FARTHEST_REACH)
        water, lakes, mountains = self.water[window.part], self.lakes[window.part], self._mountains[window.part]
        costs = self._costs_now(window, window.mask_of(kept + below) | with_neighbours(water) | lakes)
        far = mountains & (window.gaps_squared(start) >= reach**2)
        return _way(window, costs, start, far, mountains, self._from_edge[window.part] == 0)

    def _downstream(self, start: Point, reach: int, kept: list[Point], upper: list[Point]) -> list[Point]:
        """Return the way to the first water that is met, or to the edge: at least `reach` off, if that can be."""
        if not self._is_on_map(start):
            return []
        window = Window(self._shape, start, start, FARTHEST_REACH)
        costs, edge = self._costs_now(window, window.mask_of(kept + upper)), self._from_edge[window.part] == 0
        mouths = (with_neighbours(self.water[window.part]) & self._is_open[window.part]) | self.lakes[window.part]
        return _way(window, costs, start, mouths | (edge & (window.gaps_squared(start) >= reach**2)), edge)

    def _costs_now(self, window: Window, barred: Mask) -> Field:
        """Return the costs for the next river, which keeps well away from what is `barred`."""
        costs = self._costs[window.part]
        crossed = with_neighbours(with_neighbours((self.water[window.part] | barred) & ~self._is_open[window.part]))
        for axis, crossings in enumerate(self._crossings):
            free = crossings[window.part] & ~crossed & ~_along(barred, 2, axis)
            costs = np.where(free | _along(free, 1, axis), self._costs_to_cross[window.part], costs)
        return np.asarray((costs + BY_WATER_COSTS[steps_from(barred, 5)] * (costs > 0)) * ~barred)

    def _add(self, course: list[Point]) -> None:
        """Flood a course. Where roads hem in one of its ends, it has a pond there."""
        if not (course := list(filter(self._is_on_map, course))):
            return
        fit_ends = self._mountains | with_neighbours(self.water) | self.lakes | (self._from_edge == 0)
        for x, y in (course[0], course[-1]):
            if not fit_ends[y, x]:
                self.lakes |= (gaps_squared(self._shape, (x, y)) <= POND) & self._is_open
        self.courses.append(course)
        self.water |= mask_of(self._shape, course)

    def _is_on_map(self, tile: Point) -> bool:
        return 0 <= tile[0] < self._shape[1] and 0 <= tile[1] < self._shape[0]

    def _has_open_banks(self, crossing: Crossing) -> bool:
        return all(self._is_on_map((x, y)) and self._is_open[y, x] for x, y in (crossing.bank(-2), crossing.bank(2)))


def _way(window: Window, costs: Field, start: Point, *goals: Mask) -> list[Point]:
    """Return the way to the first of `goals` that can be reached."""
    return next(filter(None, (window.cheapest_way(costs, start, goal) for goal in goals)), [])


def _along(mask: Mask, steps: int, axis: int) -> Mask:
    """Return the tiles that are so many steps from the mask, either way along an axis."""
    found = np.zeros_like(mask)
    source, target = np.moveaxis(mask, axis, 0), np.moveaxis(found, axis, 0)
    target[steps:] = source[:-steps]
    target[:-steps] |= source[steps:]
    return found


def _straight_pieces(track: list[Point]) -> list[Crossing]:
    """Return the places where a road may be crossed, with no two side by side and none next to a junction."""
    pieces: list[Crossing] = []
    for before, at, after in zip(track[1:], track[2:], track[3:-1], strict=False):
        across, down = abs(after[0] - before[0]), abs(after[1] - before[1])
        is_straight = (across, down) in ((2, 0), (0, 2)) and (
            before[0] == at[0] == after[0] or before[1] == at[1] == after[1]
        )
        if is_straight and not (pieces and pieces[-1].at == before):
            pieces.append(Crossing(at, (down // 2, across // 2)))
    return pieces
