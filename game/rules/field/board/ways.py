"""Where a fighter can walk in a turn, and by which way."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from engine import Entity
from engine.grid.points import Point, around, steps_between, steps_from
from game.rules.field.board.pieces import Board, Piece
from game.rules.field.board.squares import Squares, of_squares
from game.rules.field.content import Tactic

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


class _Walker(NamedTuple):
    """All that the ground asks of a fighter."""

    is_hazard: bool
    ignores: tuple[str, ...]


class _Footing(NamedTuple):
    """The field as one walker finds it. `entries` has the steps that a tile takes, and whether it harms."""

    entries: dict[Point, tuple[int, bool]]
    holding: set[Point]
    passable: set[Point]
    """The tiles that could be entered if no door were shut, no fire burned and no wall were conjured."""


@of_squares
def _footing(squares: Squares, walker: _Walker) -> _Footing:
    """Return how the ground takes a walker. Hazards open no door and enter no fire."""
    footing, tactic = _Footing({}, set(), set()), Tactic("", "", ignores=walker.ignores)
    for point, square in squares.items():
        felt = square.felt_by(tactic)
        harms = bool(felt) and square.harms(tactic)
        is_passable = square.is_open or (square.is_deep and not harms)
        if is_passable and not (walker.is_hazard and (square.is_shut or harms)):
            footing.entries[point] = max([surface.cost for surface in felt]) if felt else 1, harms
        if is_passable or square.is_barred:
            footing.passable.add(point)
        if felt and any(surface.holds for surface in felt):
            footing.holding.add(point)
    return footing


def ways_of(board: Board, piece: Piece) -> dict[Point, Way]:
    """Return the safest way to each tile on which a fighter can end a move, the safest and shortest first.

    Friends let each other by. A foe minds being left: a hero who pins, or a hazard with a free blow.
    """
    taken, barred, watchers = [], [], []
    for other in board.pieces.values():
        if other.at != piece.at and steps_between(other.at, piece.at) <= piece.steps:
            taken.append(other.at)
            if other.is_hazard != piece.is_hazard:
                barred += [] if piece.tactic.passes else [other.at]
                pins = other.tactic.pins and not piece.is_huge
                if (
                    other.is_alert
                    and not piece.slips
                    and (pins if piece.is_hazard else other.entity not in piece.provoked)
                ):
                    watchers.append((other.entity, other.at))
    walker = _Walker(piece.is_hazard, piece.tactic.ignores)
    ways = _ways(board.squares, walker, piece.at, piece.steps, tuple(barred), tuple(watchers))
    return {end: way for end, way in ways.items() if end not in taken}


@of_squares
def _ways(
    squares: Squares,
    walker: _Walker,
    start: Point,
    most_steps: int,
    barred: tuple[Point, ...],
    watchers: tuple[tuple[Entity, Point], ...],
) -> dict[Point, Way]:
    (entries, holding, _), ways, watched = _footing(squares, walker), {}, dict[Point, list[tuple[Entity, Point]]]()
    for watcher in watchers:
        for point in around(watcher[1]):
            watched.setdefault(point, []).append(watcher)
    least_cost = dict.fromkeys(barred, 0)
    best_queued: dict[Point, tuple[int, int, int]] = {}
    queue: list[tuple[int, int, int, tuple[Point, ...], tuple[Entity, ...]]] = [STANDING_STILL]
    while queue:
        perils, spent, bends, steps, free_blows = way = heappop(queue)
        here = steps[-1] if steps else start
        # A less safe way is followed only while it is shorter, as it may then get farther.
        if spent >= least_cost.get(here, FAR):
            continue
        least_cost[here] = spent
        if here not in ways and (here == start or squares[here].is_open):
            ways[here] = Way._make(way)
        if spent >= most_steps or here in holding:
            continue
        watching = watched.get(here)
        for number, point in enumerate(around(here)):
            if least_cost.get(point, FAR) <= spent + 1:
                continue
            if not (entry := entries.get(point)) or (cost := spent + entry[0]) > most_steps:
                continue
            blows: tuple[Entity, ...] = ()
            if watching and (left := [foe for foe, at in watching if point not in around(at) and point != at]):
                if walker.is_hazard:
                    continue
                blows = tuple([foe for foe in left if foe not in free_blows])
            rank, rival = (perils + len(blows) + entry[1], cost, bends + (number >= 4)), best_queued.get(point)
            if not rival or rank <= rival:
                best_queued[point] = rank
            elif cost >= rival[1]:
                continue
            heappush(queue, (*rank, (*steps, point), free_blows + blows))
    return ways


def distances_to(board: Board, piece: Piece, goals: Iterable[Point], *, round_others: bool = False) -> dict[Point, int]:
    """Return how many tiles each is from a goal if no door were shut, going `round_others` or else through them."""
    passable = _footing(board.squares, _Walker(piece.is_hazard, piece.tactic.ignores)).passable
    passable = passable.difference(board.standing_at if round_others else ()) | {piece.at}
    return steps_from(goals, passable.__contains__)


def best_distances_to(board: Board, piece: Piece, goals: Sequence[Point]) -> dict[Point, int]:
    """Return the distances by a way round other fighters, or if there is none, by the way that they are blocking."""
    distances = distances_to(board, piece, goals, round_others=True)
    return distances if piece.at in distances else distances_to(board, piece, goals)


def way_towards(piece: Piece, ways: dict[Point, Way], distances: dict[Point, int]) -> Way:
    """Return the way that ends nearest to the goals. It is no way at all if none ends nearer than it starts."""
    nearest = min(ways, key=lambda point: distances.get(point, FAR))
    return ways[nearest] if distances.get(nearest, FAR) < distances.get(piece.at, FAR) else STANDING_STILL
