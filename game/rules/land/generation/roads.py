"""The road graph: scattered junctions, joined into loops, with circles along each road. It has no tiles."""

import itertools
from collections import Counter
from collections.abc import Sequence
from math import isqrt

import numpy as np

from engine.grid.points import Point
from engine.turns.dice import Stream
from engine.values.frozen import frozen
from game.rules.land.generation.relief import random_bytes

LEAST_JUNCTIONS = 12
TILES_A_JUNCTION = 106
MARGIN = 3
SPOTS_A_JUNCTION = 9
LONGEST_ROAD = 19
MOST_ROADS_AT_A_JUNCTION = 4
LOOPS_IN_100_JUNCTIONS = 37
TENTHS_OF_A_TILE_A_MOVE = 35
JUNCTIONS_AN_INN = 6
TRIES_FOR_NO_DEAD_END = 4
Pair = tuple[int, int]


@frozen
class RoadMap:
    """The roads as numbers. Stops count from 0, junctions first. Each of `roads` is its stops, from end to end."""

    width: int
    height: int
    junctions: list[Point]
    roads: list[list[int]]
    neighbours: list[list[int]]
    distances: list[int]
    start: int
    sites: dict[str, int]
    inns: list[int]


def lay_roads(seed: str, adventures: Sequence[str], *, shuffled: bool) -> RoadMap:
    """Generate the roads and place the sites. `adventures` come easiest first, and so lie outward unless `shuffled`."""
    stream, start = Stream(seed, "roads"), 0
    count = max(LEAST_JUNCTIONS, 2 * len(adventures) + 5)
    height = isqrt(count * TILES_A_JUNCTION * 4 // 7)
    width = count * TILES_A_JUNCTION // height
    for attempt in itertools.count(1):
        junctions = _scatter_junctions(stream, count, width, height)
        pairs = _joined_pairs(stream, junctions)
        if pairs and (attempt >= TRIES_FOR_NO_DEAD_END or 1 not in Counter(itertools.chain(*pairs)).values()):
            break

    neighbours: list[list[int]] = [[] for _ in junctions]
    roads = []
    for first, second in pairs:
        tenths = isqrt(100 * _gap_squared(junctions[first], junctions[second]))
        moves = max(2, (tenths + TENTHS_OF_A_TILE_A_MOVE // 2) // TENTHS_OF_A_TILE_A_MOVE)
        road = [first, *range(len(neighbours), len(neighbours) + moves - 1), second]
        neighbours[first].append(road[1])
        neighbours[second].append(road[-2])
        neighbours += [[road[move - 1], road[move + 1]] for move in range(1, moves)]
        roads.append(road)

    distances = moves_from(neighbours, start)
    outward = sorted(range(1, count), key=distances.__getitem__)
    order = Stream(seed, "layout").shuffled(adventures) if shuffled else adventures
    sites = {name: outward[(rank + 1) * (len(outward) - 1) // len(order)] for rank, name in enumerate(order)}
    free = [junction for junction in outward if junction not in sites.values()]
    inn_count = count // JUNCTIONS_AN_INN
    inns = [free[(2 * rank + 2) * len(free) // (2 * inn_count + 1)] for rank in range(inn_count)]
    return RoadMap(width, height, junctions, roads, neighbours, distances, start, sites, inns)


def _scatter_junctions(stream: Stream, count: int, width: int, height: int) -> list[Point]:
    """Return the start, in the west, and then one by one the random spot that is farthest from all before it."""
    across, down = width - 2 * MARGIN, height - 2 * MARGIN
    lots = random_bytes(stream, 4 * count * SPOTS_A_JUNCTION).reshape(2, 2, -1)
    xs, ys = (lots[0] * 256 + lots[1]) * [[across], [down]] // 256**2
    # With the corners rounded off, junctions do not line up along the map's edges.
    is_inland = (2000 * xs // across - 1000) ** 4 + (2000 * ys // down - 1000) ** 4 < 1050**4
    xs, ys = xs[is_inland] + MARGIN, ys[is_inland] + MARGIN
    x, y = MARGIN + 5, stream.between(height * 2 // 5, height * 3 // 5)
    junctions, gaps = [(x, y)], np.full(len(xs), width**2 + height**2, np.int64)
    while len(junctions) < count:
        farthest = np.minimum(gaps, (xs - x) ** 2 + (ys - y) ** 2, out=gaps).argmax()
        x, y = int(xs[farthest]), int(ys[farthest])
        junctions.append((x, y))
    return junctions


def _joined_pairs(stream: Stream, junctions: list[Point]) -> list[Pair]:
    """Choose the junctions to join: a random spanning tree, a second road for every dead end, and a few more.

    Returns none in the rare case that they cannot all be joined.
    """
    parts, roads_at = list(range(len(junctions))), [0] * len(junctions)
    joined: list[Pair] = []
    spare: list[Pair] = []

    def join(first: int, second: int) -> bool:
        if has_room := max(roads_at[first], roads_at[second]) < MOST_ROADS_AT_A_JUNCTION:
            joined.append((first, second))
            roads_at[first] += 1
            roads_at[second] += 1
        return has_room

    for first, second in stream.shuffled(_facing_pairs(junctions)):
        if (merged := parts[second]) == (kept := parts[first]):
            spare.append((first, second))
        elif join(first, second):
            parts = [kept if part == merged else part for part in parts]
    if len(joined) < len(junctions) - 1:
        return []
    wanted = len(joined) + (len(junctions) * LOOPS_IN_100_JUNCTIONS + 50) // 100
    later = [pair for pair in spare if not (1 in (roads_at[pair[0]], roads_at[pair[1]]) and join(*pair))]
    for pair in later:
        if len(joined) < wanted:
            join(*pair)
    return sorted(joined)


def _facing_pairs(junctions: list[Point]) -> list[Pair]:
    """Return the pairs with no other junction in or near the circle between them. Such roads never cross."""
    xs, ys = np.array(junctions, np.int32).T
    gaps = (xs[:, None] - xs) ** 2 + (ys[:, None] - ys) ** 2
    numbers = np.arange(len(junctions))
    firsts, seconds = np.nonzero((gaps <= LONGEST_ROAD**2) & (numbers[:, None] < numbers))
    within = gaps[firsts] + gaps[seconds] <= (gaps[firsts, seconds] * 9 // 8)[:, None]
    is_clear = within.sum(axis=1) == 2
    return list(zip(firsts[is_clear].tolist(), seconds[is_clear].tolist(), strict=True))


def _gap_squared(first: Point, second: Point) -> int:
    return (first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2


def moves_from(neighbours: list[list[int]], start: int) -> list[int]:
    """Return the number of moves from `start` to each stop."""
    moves, reached = [-1] * len(neighbours), [start]
    moves[start] = 0
    for here in reached:
        for there in neighbours[here]:
            if moves[there] < 0:
                moves[there] = moves[here] + 1
                reached.append(there)
    return moves
