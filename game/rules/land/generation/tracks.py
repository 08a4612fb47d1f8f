"""The tiles that each road of the graph runs over: round steep ground, and clear of every other road."""

from collections import Counter, deque
from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations
from math import isqrt

import numpy as np

from engine.grid.points import DIRECTIONS, Point
from engine.values.frozen import frozen
from game.rules.land.generation.relief import Field, Window
from game.rules.land.generation.roads import Pair, RoadMap

TOUCHING, CROWDING = 100_000, 5
"""What a tile costs for each tile of another road that is one step from it, and two."""
NEAR_ROWS, NEAR_COLUMNS = np.mgrid[-2:3, -2:3].reshape(2, -1)
NEAR_COSTS = np.where(np.maximum(abs(NEAR_ROWS), abs(NEAR_COLUMNS)) < 2, TOUCHING, CROWDING)
BORDER = 5
"""Tiles round the land, into which what is kept clear may reach."""
WIDEST_DETOUR = 6
USUAL_COST = 16
MOST_TRIES = 6
BANK = 3
"""How many tiles are kept free for a river on each side of the place where it is to cross."""


@frozen
class Crossing:
    """A straight piece of road that a river may cross, flowing along `flow` or against it."""

    at: Point
    flow: Point

    def bank(self, steps: int) -> Point:
        return self.at[0] + self.flow[0] * steps, self.at[1] + self.flow[1] * steps


def lay_tracks(roads: RoadMap, ground: Field, by_river: Sequence[int]) -> tuple[list[list[Point]], list[Crossing]]:
    """Return each road's tiles from end to end, and a crossing two tiles from each junction in `by_river`.

    `ground` is what it costs to cross each tile. Where roads cannot keep apart, it is tried again with flatter
    ground and other crossings.
    """
    pairs = [(road[0], road[-1]) for road in roads.roads]
    onward: list[list[int]] = [[] for _ in roads.junctions]
    for first, last in pairs:
        onward[first].append(last)
        onward[last].append(first)
    ends: dict[Pair, list[Point]] = {}
    crossings: dict[int, Crossing] = {}
    middles: dict[Pair, list[Point]] = {}
    unsettled = list(range(len(roads.junctions)))
    for attempt in range(MOST_TRIES):
        for junction in unsettled:
            leaving, crossing = _road_ends(roads, junction, onward[junction], attempt if junction in by_river else None)
            ends |= leaving
            crossings |= {junction: crossing} if crossing else {}
        banks = (
            one.bank(side * steps) for one in crossings.values() for side in (-1, 1) for steps in range(1, BANK + 1)
        )
        laid = (tile for middle in middles.values() for tile in middle[1:-1])
        costs = _Costs(ground // (1 + attempt) + USUAL_COST * attempt // (1 + attempt))
        costs.keep_clear([*roads.junctions, *(tile for end in ends.values() for tile in end), *banks, *laid], 1)
        spans = {(a, b): (ends[a, b][-1], ends[b, a][-1]) for a, b in pairs}
        crowded = _lay_middles(costs, spans, middles)
        if not crowded or attempt == MOST_TRIES - 1:
            break
        # Only the roads about the trouble are taken up, or a large land would seldom come right.
        unsettled = sorted({near for pair in crowded for end in pair for near in (end, *onward[end])})
        around = {near for junction in unsettled for near in (junction, *onward[junction])}
        middles = {pair: middle for pair, middle in middles.items() if around.isdisjoint(pair)}
    tracks = [
        [roads.junctions[a], *ends[a, b][:-1], *middles[a, b], *ends[b, a][-2::-1], roads.junctions[b]]
        for a, b in pairs
    ]
    return tracks, [crossings[junction] for junction in by_river]


class _Costs:
    """What it costs a road to cross each tile, which is dear near what must be kept clear."""

    def __init__(self, ground: Field) -> None:
        self._padded = np.pad(ground, BORDER)
        self._tiles = self._padded[BORDER:-BORDER, BORDER:-BORDER]

    def keep_clear(self, tiles: list[Point], sign: int) -> None:
        """Make it dear to pass near these tiles, or with a `sign` of -1 take that back."""
        width = self._padded.shape[1]
        places = np.array([(y + BORDER) * width + x + BORDER for x, y in tiles], np.int64)
        np.add.at(
            self._padded.ravel(),
            (places[:, None] + NEAR_ROWS * width + NEAR_COLUMNS).ravel(),
            np.tile(sign * NEAR_COSTS, len(tiles)),
        )

    def touches(self, middle: list[Point]) -> bool:
        return any(self._tiles[y, x] >= TOUCHING for x, y in middle[1:-1])

    def way_between(self, start: Point, goal: Point) -> list[Point]:
        window = Window((self._tiles.shape[0], self._tiles.shape[1]), start, goal, WIDEST_DETOUR)
        costs = self._tiles[window.part].copy()
        # Each end touches its own junction, and at that cost the search would try the whole window first.
        costs[window.within(start)[::-1]] = 1
        return window.cheapest_way(costs, start, window.mask_of([goal]))


def _lay_middles(costs: _Costs, spans: dict[Pair, tuple[Point, Point]], middles: dict[Pair, list[Point]]) -> list[Pair]:
    """Add to `middles` the tiles between the two ends of each road that it lacks. Return those that touch another.

    If one has to touch others, they are taken up and laid again after it.
    """
    waiting, times_laid, crowded = deque(pair for pair in spans if pair not in middles), Counter[Pair](), []
    while waiting:
        start, goal = spans[pair := waiting.popleft()]
        costs.keep_clear([start, goal], -1)
        middle = costs.way_between(start, goal)
        times_laid[pair] += 1
        if times_laid[pair] < MOST_TRIES and costs.touches(middle):
            near = {(x + dx, y + dy) for x, y in middle for dx, dy in DIRECTIONS}
            for other in [other for other, laid in middles.items() if not near.isdisjoint(laid) or {*other} & {*pair}]:
                costs.keep_clear(middles.pop(other)[1:-1], -1)
                waiting.append(other)
            middle = costs.way_between(start, goal)
        crowded += [pair] * costs.touches(middle)
        costs.keep_clear(middle, 1)
        middles[pair] = middle
    return crowded


def _road_ends(
    roads: RoadMap, junction: int, onward: list[int], crossing_rank: int | None
) -> tuple[dict[Pair, list[Point]], Crossing | None]:
    """Return the first tiles of each road from a junction. With a rank, one has a crossing: 0 is the best place."""
    (x, y), crossing, ends = roads.junctions[junction], None, {}
    aims = [(roads.junctions[other][0] - x, roads.junctions[other][1] - y) for other in onward]
    forks, crossed = _forks(len(aims)), None
    fits = [_alignments(aim) for aim in aims]
    scores = {fork: sum(map(dict.__getitem__, fits, fork)) for fork in forks}
    fork = max(scores, key=scores.__getitem__)
    if crossing_rank is not None:
        choices = [(fork, road) for fork in scores for road, step in enumerate(fork) if 0 in step]
        choices.sort(key=lambda choice: -scores[choice[0]] - 10 * sum(map(abs, aims[choice[1]])))
        fork, crossed = choices[crossing_rank % len(choices)]
    for road, (other, (dx, dy)) in enumerate(zip(onward, fork, strict=True)):
        ends[junction, other] = [(x + dx * steps, y + dy * steps) for steps in ((1, 2, 3) if road == crossed else (1,))]
        if road == crossed:
            crossing = Crossing((x + 2 * dx, y + 2 * dy), (abs(dy), abs(dx)))
    return ends, crossing


@cache
def _forks(count: int) -> list[tuple[Point, ...]]:
    """Return every way for so many roads to leave a junction at right angles to each other, or wider."""
    return [
        fork
        for fork in permutations(DIRECTIONS, count)
        if all(ax * bx + ay * by <= 0 for (ax, ay), (bx, by) in combinations(fork, 2))
    ]


@cache
def _alignments(aim: Point) -> dict[Point, int]:
    """Return the cosine of the angle between each step and the aim, in thousandths."""
    lengths = {(dx, dy): isqrt(10_000 * (dx**2 + dy**2) * (aim[0] ** 2 + aim[1] ** 2)) for dx, dy in DIRECTIONS}
    return {(dx, dy): 100_000 * (dx * aim[0] + dy * aim[1]) // length for (dx, dy), length in lengths.items()}
