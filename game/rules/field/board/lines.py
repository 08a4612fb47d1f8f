"""Straight lines over the field: shots, cover, charges, breaths and shoves."""

from functools import lru_cache
from typing import NamedTuple

from engine.grid.points import Point, steps_between
from game.rules.field.board.pieces import Board, Piece
from game.rules.field.board.squares import Squares, of_squares
from game.rules.field.content import Tactic

SHOVED_TILES = 2
LONGEST_SLIDE = 12


@lru_cache(maxsize=2048)
def _offsets(dx: int, dy: int, length: int, leans_out: bool) -> tuple[Point, ...]:
    run = max(abs(dx), abs(dy))

    def along(delta: int, step: int) -> int:
        whole = (2 * abs(delta) * step + run - (not leans_out)) // (2 * run)
        return whole if delta > 0 else -whole

    return tuple((along(dx, step), along(dy, step)) for step in range(1, length + 1)) if run else ()


def ray(start: Point, through: Point, length: int, *, leans_out: bool = False) -> list[Point]:
    """Return the next tiles on the line from `start`. Where it runs between two, it takes the nearer, or the other.

    >>> ray((0, 0), (2, 1), 4), ray((0, 0), (2, 1), 1, leans_out=True)
    ([(1, 0), (2, 1), (3, 1), (4, 2)], [(1, 1)])
    """
    x, y = start
    return [(x + dx, y + dy) for dx, dy in _offsets(through[0] - x, through[1] - y, length, leans_out)]


def cover_between(board: Board, start: Point, end: Point, tactic: Tactic) -> bool | None:
    """Return whether a shot from `start` goes through cover, or None if there is no line to shoot along.

    Cover is a low obstacle, unless it is next to the shooter, who shoots over it.
    """
    square = board.squares[end]
    is_hidden = square.surfaces and any(surface.hides or surface.blocks_lines for surface in square.felt_by(tactic))
    return None if is_hidden and steps_between(start, end) > 1 else cover_on_the_way(board.squares, start, end)


@of_squares
def cover_on_the_way(squares: Squares, start: Point, end: Point) -> bool | None:
    """Return what `cover_between` does, whatever hides the tile at the end."""
    (clear, obstacles), length, covers = _clear_and_obstacles(squares), steps_between(start, end) - 1, []
    for leans_out in (False, True):
        if clear.issuperset(between := ray(start, end, length, leans_out=leans_out)):
            covers.append(not obstacles.isdisjoint(between[1:]))
    return min(covers, default=None)


@of_squares
def _clear_and_obstacles(squares: Squares) -> tuple[set[Point], set[Point]]:
    """Return the tiles that a shot can pass, and those of them that are cover."""
    clear = {point for point, square in squares.items() if square.is_clear}
    clear -= {point for point, square in squares.items() for one in square.surfaces.values() if one.blocks_lines}
    return clear, {point for point in clear if squares[point].is_obstacle}


def has_line(board: Board, piece: Piece, end: Point) -> bool:
    return cover_between(board, piece.at, end, piece.tactic) is not None


def is_within_a_blow(board: Board, piece: Piece, start: Point, end: Point) -> bool:
    distance = steps_between(start, end)
    return distance == 1 or (
        1 < distance <= piece.length and cover_between(board, start, end, piece.tactic) is not None
    )


def are_opposite(first: Point, second: Point, centre: Point) -> bool:
    """Return whether two tiles lie on opposite sides of a third: more than a right angle apart, seen from it.

    >>> are_opposite((0, 1), (2, 0), (1, 1)), are_opposite((0, 1), (1, 0), (1, 1))
    (True, False)
    """
    return (first[0] - centre[0]) * (second[0] - centre[0]) + (first[1] - centre[1]) * (second[1] - centre[1]) < 0


def cone(board: Board, piece: Piece, through: Point, length: int) -> list[Point]:
    """Return the tiles that a breath covers: a wedge of about 50 degrees, as far as walls let it."""
    (x, y), tiles = piece.at, []
    ax, ay = through[0] - x, through[1] - y
    for point, square in board.squares.items():
        dx, dy = point[0] - x, point[1] - y
        ahead, aside = dx * ax + dy * ay, dx * ay - dy * ax
        is_within = ahead > 0 and 2 * abs(aside) <= ahead and dx * dx + dy * dy <= length * length + length
        between = ray(piece.at, point, steps_between(piece.at, point)) if is_within else []
        if between and not square.is_obstacle and all(board[one].is_clear for one in between):
            tiles.append(point)
    return tiles


class Throw(NamedTuple):
    """The `way` that somebody is thrown, and the tile of the obstacle or fighter that they crash into."""

    way: tuple[Point, ...]
    crashes_into: Point | None


def thrown(board: Board, piece: Piece, away_from: Point, tiles: int = SHOVED_TILES) -> Throw:
    """Return where a shove takes a fighter: so many tiles and to the end of any ice, or into the first harm.

    One who is in deep ground goes no deeper, so they can always climb out.
    """
    if board[piece.at].is_deep:
        return Throw((), None)
    beyond = 2 * piece.at[0] - away_from[0], 2 * piece.at[1] - away_from[1]
    way: list[Point] = []
    for point in ray(piece.at, beyond, LONGEST_SLIDE):
        square = board[point]
        if square.is_obstacle or point in board.standing_at:
            return Throw(tuple(way), point if point in board.squares else None)
        if square.is_deep and not square.harms(piece.tactic):
            break
        way.append(point)
        felt = square.felt_by(piece.tactic)
        if square.harms(piece.tactic) or any(surface.holds for surface in felt):
            break
        if len(way) >= tiles and not any(surface.slides for surface in felt):
            break
    return Throw(tuple(way), None)
