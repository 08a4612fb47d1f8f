"""Fighters who are thrown or who crash, and things that topple.

Unless it `is_real`, each of these is done for a preview: no die is rolled, and no mod is told.
"""

from itertools import takewhile

from engine import Entity, Text, World
from engine.grid.points import Point
from game.rules.combat.fighters import is_standing
from game.rules.core.figures import figure
from game.rules.core.units import HALVES
from game.rules.field.board.lines import Throw, ray
from game.rules.field.board.pieces import Board, Piece, board_of, point_on_field
from game.rules.field.content import Surface
from game.rules.field.surfaces import come_onto_the_ground, harm, lay, stun, wreck
from game.rules.field.walking import put_at, tell_of_steps

CRASH = (1 * HALVES, 3 * HALVES)
TOPPLES_OVER_TILES = 2


def throw_fighter(world: World, fighter: Entity, throw: Throw, by: Entity, *, is_real: bool = True) -> None:
    """Move a fighter who has been shoved, and let them suffer where they land and what they crash into."""
    put_at(world, fighter, throw.way)
    if is_real:
        tell_of_steps(world, fighter, throw.way)
    if throw.way and is_standing(world, fighter):
        come_onto_the_ground(world, fighter, by, is_real=is_real)
    if throw.crashes_into:
        crash(world, fighter, throw.crashes_into, by, is_real=is_real)


def crash(world: World, fighter: Entity, into: Point, by: Entity | None, *, is_real: bool = True) -> None:
    """Harm and stun a hazard that runs into something, and another hazard if that is what it is.

    A thing that it is shoved against topples, unless that would be onto the party's side.
    """
    board, start = board_of(world), point_on_field(world, fighter)
    other = board.standing_at.get(into)
    if other and not other.is_hazard:
        return
    more = HALVES * figure(world, "crash_damage", 0, by) if by else 0
    for victim in (fighter, *([other.entity] if other else [])):
        if is_real:
            harm(world, victim, (CRASH[0] + more, CRASH[1] + more), Text("name.crash"), by)
        stun(world, victim)
    if by and toppling_surface(board, into) and all(one.is_hazard for one in fallen_on(board, into, start)):
        topple(world, into, start, by, is_real=is_real)


def toppling_surface(board: Board, point: Point) -> Surface | None:
    square = board[point]
    is_loose = not (square.is_fixed or square.is_open)
    return next((surface for surface in square.surfaces.values() if surface.topples and is_loose), None)


def falls_on(board: Board, point: Point, away_from: Point) -> list[Point]:
    """Return the tiles that a thing covers when it is toppled."""
    beyond = 2 * point[0] - away_from[0], 2 * point[1] - away_from[1]
    return list(takewhile(lambda tile: not board[tile].is_obstacle, ray(point, beyond, TOPPLES_OVER_TILES)))


def fallen_on(board: Board, point: Point, away_from: Point) -> list[Piece]:
    return [board.standing_at[tile] for tile in falls_on(board, point, away_from) if tile in board.standing_at]


def topple(world: World, point: Point, away_from: Point, by: Entity, *, is_real: bool = True) -> None:
    board = board_of(world)
    surface = toppling_surface(board, point)
    assert surface
    assert surface.topples
    wreck(world, point)
    for victim in fallen_on(board, point, away_from):
        if is_real:
            harm(world, victim.entity, surface.topples, Text("name.falling_thing"), by)
        stun(world, victim.entity)
    if surface.leaves:
        lay(world, (point, *falls_on(board, point, away_from)), surface.leaves)
