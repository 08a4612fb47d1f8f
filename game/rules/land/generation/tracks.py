"""The tiles that each road of the graph runs over: round steep ground, and clear of every other road."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations
from math import isqrt

from engine.grid.points import DIRECTIONS, Point
from game.rules.land.generation.relief import DIAGONAL_STEP, STRAIGHT_STEP, Field, cheapest_way
from game.rules.land.generation.roads import Pair, RoadMap

TOUCHING, CROWDING = 100_000, 5
"""What a tile costs for each tile of another road that is one step from it, and two."""
USUAL_COST = 16
MOST_TRIES = 6
BANK = 3
"""How many tiles are kept free for a river on each side of the place where it is to cross."""


@dataclass(frozen=True, slots=True)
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
    for attempt in range(MOST_TRIES):
        costs: list[list[int]] = (ground // (1 + attempt) + USUAL_COST * attempt // (1 + attempt)).tolist()
        ends, crossings = _road_ends(roads, by_river, attempt)
        banks = [one.bank(side * steps) for one in crossings for side in (-1, 1) for steps in range(1, BANK + 1)]
        _keep_clear(costs, [*roads.junctions, *(tile for end in ends.values() for tile in end), *banks], 1)
        middles, are_apart = _lay_middles(costs, {(a, b): (ends[a, b][-1], ends[b, a][-1]) for a, b in pairs})
        if are_apart:
            break
    tracks = [
        [roads.junctions[a], *ends[a, b][:-1], *middles[a, b], *ends[b, a][-2::-1], roads.junctions[b]]
        for a, b in pairs
    ]
    return tracks, crossings


def _lay_middles(
    costs: list[list[int]], spans: dict[Pair, tuple[Point, Point]]
) -> tuple[dict[Pair, list[Point]], bool]:
    """Return the tiles between each road's two ends, and whether no two roads touch.

    If one has to touch others, they are taken up and laid again after it.
    """
    middles: dict[Pair, list[Point]] = {}
    waiting, times_laid, are_apart = deque(spans), Counter[Pair](), True

    def touches(middle: list[Point]) -> bool:
        return any(costs[y][x] >= TOUCHING for x, y in middle[1:-1])

    while waiting:
        start, goal = spans[pair := waiting.popleft()]
        _keep_clear(costs, [start, goal], -1)
        middle = _way_between(costs, start, goal)
        times_laid[pair] += 1
        if times_laid[pair] < MOST_TRIES and touches(middle):
            near = {(x + dx, y + dy) for x, y in middle for dx, dy in DIRECTIONS}
            for other in [other for other, laid in middles.items() if not near.isdisjoint(laid) or {*other} & {*pair}]:
                _keep_clear(costs, middles.pop(other)[1:-1], -1)
                waiting.append(other)
            middle = _way_between(costs, start, goal)
        are_apart &= not touches(middle)
        _keep_clear(costs, middle, 1)
        middles[pair] = middle
    return middles, are_apart


def _way_between(costs: list[list[int]], start: Point, goal: Point) -> list[Point]:
    def estimate(x: int, y: int) -> int:
        across, down = abs(x - goal[0]), abs(y - goal[1])
        return USUAL_COST * (STRAIGHT_STEP * abs(across - down) + DIAGONAL_STEP * min(across, down))

    # The goal touches its own junction, and at that cost the search would try the whole land first.
    row, x = costs[goal[1]], goal[0]
    true_cost, row[x] = row[x], 1
    way = cheapest_way(costs, start, {goal}, estimate)
    row[x] = true_cost
    return way


def _keep_clear(costs: list[list[int]], tiles: list[Point], sign: int) -> None:
    """Make it dear to pass near these tiles, or with a `sign` of -1 take that back."""
    for x, y in tiles:
        for row in range(max(0, y - 2), min(y + 3, len(costs))):
            for column in range(max(0, x - 2), min(x + 3, len(costs[0]))):
                costs[row][column] += sign * (TOUCHING if -2 < row - y < 2 and -2 < column - x < 2 else CROWDING)


def _road_ends(roads: RoadMap, by_river: Sequence[int], attempt: int) -> tuple[dict[Pair, list[Point]], list[Crossing]]:
    """Return the first tiles of the road from each junction to each next one, and the crossings on them.

    Each `attempt` takes the next best place for a crossing.
    """
    onward: list[list[int]] = [[] for _ in roads.junctions]
    for first, *_, last in roads.roads:
        onward[first].append(last)
        onward[last].append(first)
    ends, crossings = {}, {}
    for junction, (x, y) in enumerate(roads.junctions):
        aims = [(roads.junctions[other][0] - x, roads.junctions[other][1] - y) for other in onward[junction]]
        fits = [{step: _alignment(step, aim) for step in DIRECTIONS} for aim in aims]
        scores = {fork: sum(map(dict.__getitem__, fits, fork)) for fork in _forks(len(aims))}
        fork, crossed = max(scores, key=scores.__getitem__), None
        if junction in by_river:
            choices = [(fork, road) for fork in scores for road, step in enumerate(fork) if 0 in step]
            choices.sort(key=lambda choice: -scores[choice[0]] - 10 * sum(map(abs, aims[choice[1]])))
            fork, crossed = choices[attempt % len(choices)]
        for road, (other, (dx, dy)) in enumerate(zip(onward[junction], fork, strict=True)):
            ends[junction, other] = [
                (x + dx * steps, y + dy * steps) for steps in ((1, 2, 3) if road == crossed else (1,))
            ]
            if road == crossed:
                crossings[junction] = Crossing((x + 2 * dx, y + 2 * dy), (abs(dy), abs(dx)))
    return ends, [crossings[junction] for junction in by_river]


@cache
def _forks(count: int) -> list[tuple[Point, ...]]:
    """Return every way for so many roads to leave a junction at right angles to each other, or wider."""
    return [
        fork
        for fork in permutations(DIRECTIONS, count)
        if all(ax * bx + ay * by <= 0 for (ax, ay), (bx, by) in combinations(fork, 2))
    ]


def _alignment(step: Point, aim: Point) -> int:
    """Return the cosine of the angle between them, in thousandths."""
    lengths = isqrt(10_000 * (step[0] ** 2 + step[1] ** 2) * (aim[0] ** 2 + aim[1] ** 2))
    return 100_000 * (step[0] * aim[0] + step[1] * aim[1]) // lengths
