"""Where a fighter can walk in a turn, and by which way."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from engine import Entity
from engine.grid.points import Point, around, steps_between, steps_from
from game.rules.field.board.pieces import Board, Piece
from game.rules.field.board.squares import Square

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
    watchers, ways, entries = _watchers(board, piece), {}, dict[Point, tuple[int, bool] | None]()
    least_cost: dict[Point, int] = {}
    best_queued: dict[Point, tuple[int, int, int]] = {}
    queue = [STANDING_STILL]
    while queue:
        way = heappop(queue)
        perils, spent, bends, steps, free_blows = way
        here = steps[-1] if steps else piece.at
        # A less safe way is followed only while it is shorter, as it may then get farther.
        if spent >= least_cost.get(here, FAR):
            continue
        least_cost[here], square = spent, board[here]
        if here not in ways and (here == piece.at or (square.is_open and here not in board.standing_at)):
            ways[here] = way
        if spent >= piece.steps or (square.surfaces and any(one.holds for one in square.felt_by(piece.tactic))):
            continue
        watching = watchers.get(here)
        for number, point in enumerate(around(here)):
            if least_cost.get(point, FAR) <= spent + 1:
                continue
            if point not in entries:
                entries[point] = _entry(board, piece, point)
            if not (entry := entries[point]) or (cost := spent + entry[0]) > piece.steps:
                continue
            blows: tuple[Entity, ...] = ()
            if watching and (left := [foe.entity for foe in watching if steps_between(foe.at, point) > 1]):
                if piece.is_hazard:
                    continue
                blows = tuple(foe for foe in left if foe not in free_blows)
            rank, rival = (perils + len(blows) + entry[1], cost, bends + (number >= 4)), best_queued.get(point)
            if not rival or rank <= rival:
                best_queued[point] = rank
            elif cost >= rival[1]:
                continue
            heappush(queue, Way(*rank, (*steps, point), free_blows + blows))
    return ways


def _entry(board: Board, piece: Piece, point: Point) -> tuple[int, bool] | None:
    """Return the steps that a tile takes and whether it harms, or None if the ground or a foe bars it."""
    square, other = board[point], board.standing_at.get(point)
    if other and other.is_hazard != piece.is_hazard and not piece.tactic.passes:
        return None
    cost = _cost_to_enter(square, piece)
    return None if cost is None else (cost, bool(square.surfaces) and square.harms(piece.tactic))


def distances_to(board: Board, piece: Piece, goals: Iterable[Point], *, round_others: bool = False) -> dict[Point, int]:
    """Return how many tiles each is from a goal if no door were shut, going `round_others` or else through them."""
    others = board.standing_at.keys() - {piece.at} if round_others else ()

    def can_enter(point: Point) -> bool:
        if not (square := board.squares.get(point)) or point in others:
            return False
        is_flown = square.is_deep and not square.harms(piece.tactic)
        return square.is_open or square.is_barred or is_flown or point == piece.at

    return steps_from(goals, can_enter)


def best_distances_to(board: Board, piece: Piece, goals: Sequence[Point]) -> dict[Point, int]:
    """Return the distances by a way round other fighters, or if there is none, by the way that they are blocking."""
    distances = distances_to(board, piece, goals, round_others=True)
    return distances if piece.at in distances else distances_to(board, piece, goals)


def way_towards(piece: Piece, ways: dict[Point, Way], distances: dict[Point, int]) -> Way:
    """Return the way that ends nearest to the goals. It is no way at all if none ends nearer than it starts."""
    nearest = min(ways, key=lambda point: distances.get(point, FAR))
    return ways[nearest] if distances.get(nearest, FAR) < distances.get(piece.at, FAR) else STANDING_STILL
