"""The road graph: junctions on a loose lattice, joined into loops, with circles along each road."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt

from engine.grid.points import Point
from engine.turns.dice import Stream

CELL_WIDTH, CELL_HEIGHT = 11, 9
TILES_A_MOVE = 4
LEAST_JUNCTIONS = 12
JUNCTIONS_AN_INN = 6
SPARE_ROAD_ONE_IN = 4
Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class RoadMap:
    """The roads as numbers. Stops count from 0, junctions first. `tiles` are all that roads cover."""

    width: int
    height: int
    points: list[Point]
    neighbours: list[list[int]]
    distances: list[int]
    tiles: list[Point]
    start: int
    sites: dict[str, int]
    inns: list[int]


def lay_roads(seed: str, adventures: Sequence[str], *, shuffled: bool) -> RoadMap:
    """Generate the roads and place the sites. `adventures` come easiest first, and so lie outward unless `shuffled`."""
    stream = Stream(seed, "roads")
    wanted = max(LEAST_JUNCTIONS, 2 * len(adventures) + 5)
    rows = isqrt(wanted * 3 // 4)
    columns = -(-wanted // rows)
    points = [
        (
            column * CELL_WIDTH + stream.between(3, CELL_WIDTH - 4),
            row * CELL_HEIGHT + stream.between(3, CELL_HEIGHT - 4),
        )
        for row in range(rows)
        for column in range(columns)
    ]
    junctions, start = len(points), rows // 2 * columns
    neighbours: list[list[int]] = [[] for _ in points]
    tiles: list[Point] = []
    for first, second in _joined_pairs(stream, columns, rows):
        road = _winding_road(stream, points[first], points[second], is_eastward=second == first + 1)
        tiles += road
        moves = max(2, (len(road) + 1) // TILES_A_MOVE)
        chain = [first, *range(len(points), len(points) + moves - 1), second]
        neighbours[first].append(chain[1])
        neighbours[second].append(chain[-2])
        for move in range(1, moves):
            points.append(road[(len(road) - 1) * move // moves])
            neighbours.append([chain[move - 1], chain[move + 1]])

    distances = moves_from(neighbours, start)
    outward = sorted((junction for junction in range(junctions) if junction != start), key=distances.__getitem__)
    order = Stream(seed, "layout").shuffled(adventures) if shuffled else adventures
    sites = {name: outward[(rank + 1) * (len(outward) - 1) // len(order)] for rank, name in enumerate(order)}
    free = [junction for junction in outward if junction not in sites.values()]
    count = junctions // JUNCTIONS_AN_INN
    inns = [free[(2 * rank + 2) * len(free) // (2 * count + 1)] for rank in range(count)]
    return RoadMap(columns * CELL_WIDTH, rows * CELL_HEIGHT, points, neighbours, distances, tiles, start, sites, inns)


def _joined_pairs(stream: Stream, columns: int, rows: int) -> list[Pair]:
    """Choose the junctions to join: a random spanning tree, a second road for every dead end, and a few more."""
    count = columns * rows
    pairs = [(cell, cell + 1) for cell in range(count) if cell % columns < columns - 1]
    pairs = stream.shuffled(pairs + [(cell, cell + columns) for cell in range(count - columns)])
    regions = list(range(count))
    joined: list[Pair] = []
    spare: list[Pair] = []
    for first, second in pairs:
        if (merged := regions[second]) != (kept := regions[first]):
            regions = [kept if region == merged else region for region in regions]
            joined.append((first, second))
        else:
            spare.append((first, second))
    roads_at = Counter(end for pair in joined for end in pair)
    for first, second in spare:
        if 1 in (roads_at[first], roads_at[second]) or stream.below(SPARE_ROAD_ONE_IN) == 0:
            joined.append((first, second))
            roads_at[first] += 1
            roads_at[second] += 1
    return sorted(joined)


def _winding_road(stream: Stream, start: Point, end: Point, *, is_eastward: bool) -> list[Point]:
    """Return a road's tiles. It drifts sideways, but keeps its heading at both ends so as to touch no other."""
    (along, across), (last_along, last_across) = (start, end) if is_eastward else (start[::-1], end[::-1])
    road = [(along, across)]
    while along < last_along:
        along += 1
        road.append((along, across))
        room_left = last_along - 2 - along
        while across != last_across and len(road) > 2 and (room_left <= 0 or stream.below(room_left + 1) < 2):
            across += 1 if last_across > across else -1
            road.append((along, across))
    return road if is_eastward else [(x, y) for y, x in road]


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
