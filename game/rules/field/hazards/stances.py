"""From which tiles a hazard can attack, and how."""

from typing import NamedTuple

from engine import Entity, World
from engine.grid.points import Point, around, steps_between
from game.rules.combat.abilities.content import Hunts
from game.rules.combat.abilities.lookup import ability_of
from game.rules.combat.components import Hazard
from game.rules.combat.events import Reach, Targeting
from game.rules.combat.fighters import standing_friends, targets_of
from game.rules.field.board.lines import cover_between
from game.rules.field.board.pieces import Board, Piece
from game.rules.field.board.ways import Way, ways_of
from game.rules.heroes.wounds import rp_lost

POST_STEPS = 2


class Fighter(NamedTuple):
    """A hazard as its order is worked out: its `blows`, and the `foes` that other systems let it attack.

    It `keeps_to_one` target if it has a special attack that can run out, so that each hero's risk is their own.
    One that hunts strikes `bystanders` only if they get in its way. It `shuns` the tiles that its own side will harm.
    """

    piece: Piece
    blows: int
    foes: dict[Reach, list[Entity]]
    keeps_to_one: bool
    is_at_its_post: bool
    bystanders: list[Entity]
    shuns: frozenset[Point] = frozenset()


def fighter_for(world: World, piece: Piece) -> Fighter:
    hazard, tactic = world.get(piece.entity, Hazard), piece.tactic
    reaches: list[Reach] = ["melee", "missile"] if tactic.shoots else ["melee", "spell"] if tactic.casts else ["melee"]
    foes = {reach: targets_of(world, piece.entity, reach) for reach in reaches}
    keeps_to_one = any(special.times and not special.whole_party for special in hazard.specials)
    is_at_its_post = tactic.holds_post and not rp_lost(world, piece.entity)
    bystanders = []
    if ability_of(world, piece.entity, Hunts):
        others = [one for one in standing_friends(world) if one not in foes["melee"]]
        bystanders = world.emit(Targeting(piece.entity, "melee", others)).targets
    return Fighter(piece, len(hazard.attacks), foes, keeps_to_one, is_at_its_post, bystanders)


def ways_for(board: Board, fighter: Fighter) -> dict[Point, Way]:
    """Return where a hazard will go. It leaves a fire if it can, and one that holds a post takes few steps."""
    piece = fighter.piece
    ways = ways_of(board, piece._replace(steps=min(piece.steps, POST_STEPS)) if fighter.is_at_its_post else piece)
    if len(ways) > 1 and (board[piece.at].harms(piece.tactic) or not board[piece.at].is_open):
        del ways[piece.at]
    return ways


def reach_of(board: Board, piece: Piece) -> Reach:
    """Return how a hazard attacks. One that shoots or casts takes to blows while a foe is beside it."""
    if not (piece.tactic.shoots or piece.tactic.casts) or board.beside(piece.at, are_hazards=False):
        return "melee"
    return "missile" if piece.tactic.shoots else "spell"


def stances_against(board: Board, piece: Piece, ways: dict[Point, Way], foe: Piece, reach: Reach) -> list[Point]:
    """Return the tiles within its move from which a hazard can attack a foe."""
    if reach == "melee":
        return [point for point in around(foe.at) if point in ways]
    return [point for point in ways if can_attack_from(board, piece, point, foe, reach)]


def can_attack_from(board: Board, piece: Piece, point: Point, foe: Piece, reach: Reach) -> bool:
    distance = steps_between(point, foe.at)
    if reach == "melee":
        return distance == 1
    is_in_range = distance <= (piece.tactic.shoots or piece.tactic.casts)
    return is_in_range and cover_between(board, point, foe.at, piece.tactic) is not None


def is_bad_footing(board: Board, piece: Piece, point: Point) -> bool:
    """Return whether a tile ends a charge."""
    square = board[point]
    return square.harms(piece.tactic) or any(one.holds or one.cost > 1 for one in square.felt_by(piece.tactic))
