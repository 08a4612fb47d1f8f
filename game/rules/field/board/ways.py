"""Where a fighter can walk in a turn, and by which way."""

from collections.abc import Iterable
from heapq import heappop, heappush
from typing import NamedTuple

from engine import Entity
from engine.grid.points import Point, steps_between
from game.rules.field.board.pieces import Board, Piece
from game.rules.field.board.squares import Square, around

FAR = 1000


class Way(NamedTuple):
    """A walk, which sorts safest first. Its `perils` are the `free_blows` that it gives and the fires on it."""

    perils: int
    cost: int
    bends: int
    steps: tuple[Point, ...]
    free_blows: tuple[Entity, ...]

    def end(self, piece: Piece) -> Point:
        return self.steps[-1] if self.steps else piece.at


STANDING_STILL = Way(0, 0, 0, (), ())


def _cost_to_enter(square: Square, piece: Piece) -> int | None:
    """Return the steps that a tile takes, or None if it cannot be entered. Hazards open no door and enter no fire."""
    if not square.surfaces and not square.is_shut:
        return 1 if square.is_open else None
    is_passable = square.is_open or (square.is_deep and not square.harms(piece.tactic))
    if not is_passable or (piece.is_hazard and (square.is_shut or square.harms(piece.tactic))):
        return None
    return max((surface.cost for surface in square.felt_by(piece.tactic)), default=1)


def _watchers(board: Board, piece: Piece) -> dict[Point, list[Piece]]:
    """Return for each tile the foes beside it who mind being left: heroes who pin, or hazards with a free blow."""
    watchers: dict[Point, list[Piece]] = {}
    for foe in () if piece.slips else board.foes_of(piece):
        minds = foe.tactic.pins and not piece.is_huge if piece.is_hazard else foe.entity not in piece.provoked
        if minds and foe.is_alert and steps_between(foe.at, piece.at) <= piece.steps:
            for point in around(foe.at):
                watchers.setdefault(point, []).append(foe)
    return watchers


def ways_of(board: Board, piece: Piece) -> dict[Point, Way]:
    """Return the safest way to each tile on which a fighter can end a move, the safest and shortest first.

    Friends let each other by.
    """
    watchers, ways, costs = _watchers(board, piece), {}, dict[Point, int | None]()
    least_cost: dict[Point, int] = {}
    queue = [STANDING_STILL]
    while queue:
        way = heappop(queue)
        here = way.end(piece)
        # A less safe way is followed only while it is shorter, as it may then get farther.
        if way.cost >= least_cost.get(here, FAR):
            continue
        least_cost[here], square = way.cost, board[here]
        if here not in ways and (here == piece.at or (square.is_open and here not in board.standing_at)):
            ways[here] = way
        if way.cost >= piece.steps or any(surface.holds for surface in square.felt_by(piece.tactic)):
            continue
        for number, point in enumerate(around(here)):
            if point not in costs:
                other = board.standing_at.get(point)
                is_blocked = other is not None and other.is_hazard != piece.is_hazard and not piece.tactic.passes
                costs[point] = None if is_blocked else _cost_to_enter(board[point], piece)
            if (step := costs[point]) is None or not (cost := way.cost + step) < least_cost.get(point, FAR):
                continue
            left = tuple(foe.entity for foe in watchers.get(here, ()) if steps_between(foe.at, point) > 1)
            if cost > piece.steps or (left and piece.is_hazard):
                continue
            blows = tuple(foe for foe in left if foe not in way.free_blows)
            burns = bool(board[point].surfaces) and board[point].harms(piece.tactic)
            perils, bends = way.perils + len(blows) + burns, way.bends + (number >= 4)
            heappush(queue, Way(perils, cost, bends, (*way.steps, point), way.free_blows + blows))
    return ways


def distances_to(board: Board, piece: Piece, goals: Iterable[Point]) -> dict[Point, int]:
    """Return how many tiles each is from a goal, if nobody were in the way and no door were shut."""
    distances = dict.fromkeys(goals, 0)
    edge = list(distances)
    for here in edge:
        for point in around(here):
            if point not in distances and point in board.squares:
                square = board.squares[point]
                is_flown = square.is_deep and not square.harms(piece.tactic)
                if square.is_open or square.is_barred or is_flown or point == piece.at:
                    distances[point] = distances[here] + 1
                    edge.append(point)
    return distances


def way_towards(piece: Piece, ways: dict[Point, Way], distances: dict[Point, int]) -> Way:
    """Return the way that ends nearest to the goals. It is no way at all if none ends nearer than it starts."""
    nearest = min(ways, key=lambda point: distances.get(point, FAR))
    return ways[nearest] if distances.get(nearest, FAR) < distances.get(piece.at, FAR) else STANDING_STILL
