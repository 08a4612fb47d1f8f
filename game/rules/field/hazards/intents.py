"""Draws each hazard's intent before the heroes move: the printed lot for its targets, and the tiles that it marks."""

from engine import Entity, World
from engine.grid.points import Point, around, steps_between
from game.rules.combat.abilities.timing import rests_in
from game.rules.combat.components import Hazard
from game.rules.combat.fall_risk import next_turn_of_hazards
from game.rules.combat.fighters import current_battle, standing_hazards, targets_of
from game.rules.combat.hazard_turns import goes_off, specials_left
from game.rules.field.board.edges import is_alone
from game.rules.field.board.lines import cone, has_line, ray
from game.rules.field.board.pieces import Board, Piece, board_of, tactic_id
from game.rules.field.components import Intent
from game.rules.field.events import Intending
from game.rules.field.hazards.stances import Fighter, fighter_for, is_bad_footing, reach_of, stances_against, ways_for

BREATH_TILES = 5
BURROWS_FROM = 10
SPREADS_BLOWS_OVER = 2


def draw_intents(world: World) -> None:
    """Give an intent to each hazard that has none. Leaders draw first, as the others follow them."""
    board = board_of(world)
    undecided = [
        board.pieces[one] for one in standing_hazards(world) if one in board.pieces and not world.has(one, Intent)
    ]
    for piece in sorted(undecided, key=lambda piece: not piece.tactic.commands):
        _, number, _ = next_turn_of_hazards(world, current_battle(world))
        if not piece.is_alert or rests_in(world, piece.entity, number):
            intent = Intent((), piece.at)
        else:
            intent = _amended(world, board, piece, _intent(world, board, piece, number))
        world.set(piece.entity, intent)


def _amended(world: World, board: Board, piece: Piece, intent: Intent) -> Intent:
    """Return an intent as mods would have it."""
    if not world.registry.handlers[Intending]:
        return intent
    reachable = tuple(foe.entity for foe in _reachable(board, fighter_for(world, piece)))
    drawn = Entity(intent.targets[0]) if intent.targets else None
    proposal = world.emit(Intending(piece.entity, tactic_id(world, piece.entity), reachable, drawn))
    if proposal.goal:
        return Intent((), piece.at, "advance", ((proposal.goal.x, proposal.goal.y),))
    if proposal.target == drawn:
        return intent
    blows = len(world.get(piece.entity, Hazard).attacks)
    return Intent((proposal.target,) * blows if proposal.target else (), piece.at)


def _reachable(board: Board, fighter: Fighter) -> list[Piece]:
    """Return the foes that a hazard can attack in its next turn."""
    ways, reach = ways_for(board, fighter), reach_of(board, fighter.piece)
    allowed = [board.pieces[foe] for foe in fighter.foes[reach] if foe in board.pieces]
    return [foe for foe in allowed if stances_against(board, fighter.piece, ways, foe, reach)]


def _intent(world: World, board: Board, piece: Piece, number: int) -> Intent:
    fighter, tactic = fighter_for(world, piece), piece.tactic
    foes = [board.pieces[foe] for foe in targets_of(world, piece.entity, "melee") if foe in board.pieces]
    is_held = bool(board.beside(piece.at, are_hazards=False)) or any(one.holds for one in board.under(piece))
    if tactic.charges and not is_held and (lanes := _lanes(board, piece, foes)):
        target = _by_lot(world, list(lanes))
        return Intent((target,), piece.at, "charge", lanes[target])
    if tactic.burrows and number % 2 and (near := [one for one in foes if _is_within(piece, one, BURROWS_FROM)]):
        target = _by_lot(world, [foe.entity for foe in near])
        return Intent((target,), piece.at, "burrow", _marked_round(board, board.pieces[target].at))
    if breath := _breath(world, board, piece, foes):
        return breath
    if not (reachable := _reachable(board, fighter)):
        return Intent((), piece.at)
    first = _followed(world, board, piece, reachable) or _first_target(world, board, piece, reachable)
    beside = [foe.entity for foe in reachable if _is_within(board.pieces[first], foe, SPREADS_BLOWS_OVER)]
    others = (
        () if fighter.keeps_to_one else (_by_lot(world, beside) for _ in world.get(piece.entity, Hazard).attacks[1:])
    )
    if tactic.lays and number % 2:
        return Intent((first, *others), piece.at, "cast", _marked_round(board, board.pieces[first].at))
    return Intent((first, *others), piece.at)


def _by_lot(world: World, targets: list[Entity]) -> Entity:
    return targets[world.random("lot", len(targets))]


def _is_within(piece: Piece, other: Piece, tiles: int) -> bool:
    return steps_between(piece.at, other.at) <= tiles


def _marked_round(board: Board, centre: Point) -> tuple[Point, ...]:
    return tuple(point for point in (centre, *around(centre)[:4]) if board[point].is_open)


def _first_target(world: World, board: Board, piece: Piece, reachable: list[Piece]) -> Entity:
    lone = [foe for foe in reachable if piece.tactic.stalks and is_alone(board, foe)]
    return _by_lot(world, [foe.entity for foe in lone or reachable])


def _followed(world: World, board: Board, piece: Piece, reachable: list[Piece]) -> Entity | None:
    """Return the target of a leader, or of the rest of its pack, if this hazard can reach it."""
    for other in board.pieces.values():
        leads = other.tactic.commands or (other.tactic.packs and piece.tactic.packs)
        intent = world.find(other.entity, Intent) if leads else None
        if intent and (chosen := [foe.entity for foe in reachable if intent.targets[:1] == (foe.entity,)]):
            return chosen[0]
    return None


def _lanes(board: Board, piece: Piece, foes: list[Piece]) -> dict[Entity, tuple[Point, ...]]:
    """Return the lane of a charge at each foe that has nobody and nothing in front."""
    lanes = {}
    for foe in foes:
        lane, distance = ray(piece.at, foe.at, piece.tactic.charges), steps_between(piece.at, foe.at)
        run_up = lane[: distance - 1]
        is_firm = all(board.is_free(point) and not is_bad_footing(board, piece, point) for point in run_up)
        if distance <= len(lane) and is_firm:
            blocked = next((at for at, point in enumerate(lane) if board[point].is_obstacle), len(lane))
            lanes[foe.entity] = tuple(point for point in lane[: blocked + 1] if point in board.squares)
    return lanes


def _breath(world: World, board: Board, piece: Piece, foes: list[Piece]) -> Intent | None:
    """Roll ahead for a special attack on the whole party, once for each blow. On the field it is a breath."""
    near = [foe.entity for foe in foes if _is_within(piece, foe, BREATH_TILES - 1) and has_line(board, piece, foe.at)]
    for index, special in specials_left(world, piece.entity) if near else ():
        blows = world.get(piece.entity, Hazard).attacks
        if special.whole_party and any(goes_off(world, piece.entity, index, None) for _ in blows):
            target = _by_lot(world, near)
            tiles = cone(board, piece, board.pieces[target].at, BREATH_TILES)
            return Intent((target,), piece.at, "breath", tuple(tiles), index)
    return None
