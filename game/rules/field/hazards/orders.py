"""Works out what the hazards will do in their turn, from their intents and from where everybody stands.

No die is rolled and nothing is written, so one function gives what is shown, what the risk is counted from, and what
happens. Each hazard's order allows for the moves of those before it.
"""

from dataclasses import replace

from engine import Entity, World
from engine.ecs.derived import derived
from engine.grid.points import Point, around, steps_between
from game.rules.combat.abilities.timing import rests_in
from game.rules.combat.components import Hazard
from game.rules.combat.events import Reach
from game.rules.combat.fall_risk import next_turn_of_hazards
from game.rules.combat.fighters import current_battle
from game.rules.field.board.edges import EDGE, edges_of, flanks
from game.rules.field.board.lines import cover_between, thrown
from game.rules.field.board.pieces import Board, Piece, board_of
from game.rules.field.board.ways import FAR, Way, best_distances_to, way_towards
from game.rules.field.components import Guarding, Intent, Order
from game.rules.field.content import Surface
from game.rules.field.hazards.stances import (
    Fighter,
    can_attack_from,
    fighter_for,
    is_bad_footing,
    reach_of,
    stances_against,
    ways_for,
)

Orders = dict[Entity, Order]
REACH_OF_ORDER: dict[str, Reach] = {"shoot": "missile", "cast": "spell"}
REST = Order("rest")


def orders_of(world: World) -> Orders:
    """Return the hazards' orders: the settled ones during their turn, and else those that they would have now."""
    return dict(world.every(Order)) or _foreseen_orders(world)


@derived
def _foreseen_orders(world: World) -> Orders:
    due, number, _ = next_turn_of_hazards(world, current_battle(world))
    return _orders_for(world, due, number % 2)


def work_out_orders(world: World, hazards: tuple[Entity, ...]) -> Orders:
    return _orders_for(world, hazards, current_battle(world).round % 2)


@derived
def _orders_for(world: World, hazards: tuple[Entity, ...], round_number: int) -> Orders:
    board, orders = board_of(world), Orders()
    guards = {
        guarding.friend: hero for hero, guarding in world.every(Guarding) if board.are_beside(hero, guarding.friend)
    }
    pieces = [board.pieces[hazard] for hazard in hazards if hazard in board.pieces]
    intents = {piece.entity: world.find(piece.entity, Intent) or Intent((), piece.at) for piece in pieces}
    harmed = {piece.entity: tiles for piece in pieces if (tiles := _tiles_harmed(world, piece, intents[piece.entity]))}
    for piece in pieces:
        shuns = frozenset(point for other, tiles in harmed.items() if other != piece.entity for point in tiles)
        fighter = fighter_for(world, piece)._replace(shuns=shuns)
        if rests_in(world, piece.entity, round_number):
            fighter = fighter._replace(blows=0)
        intent = _unless_cut_off(board, intents[piece.entity], orders)
        order = orders[piece.entity] = _order(board, fighter, intent, guards) if piece.is_alert else REST
        if order.way:
            board = board.with_piece_at(piece, order.way[-1])
    _settle_shoves(world, board, orders)
    return {hazard: _with_edges(board, board.pieces[hazard], order, guards) for hazard, order in orders.items()}


def _tiles_harmed(world: World, piece: Piece, intent: Intent) -> tuple[Point, ...]:
    """Return the tiles that a hazard has marked, if its own side would suffer there."""
    is_harmful = intent.kind == "cast" and piece.tactic.lays and world.content[Surface][piece.tactic.lays].harm
    is_meant = piece.is_alert and piece.at == intent.at
    return intent.tiles if is_meant and (is_harmful or intent.kind in ("breath", "charge")) else ()


def _unless_cut_off(board: Board, intent: Intent, earlier: Orders) -> Intent:
    """Call a charge off if another hazard has just walked into its way. One that was shoved there is run down."""
    lane = intent.tiles if intent.kind == "charge" else ()
    first = next((board.standing_at[point].entity for point in lane if point in board.standing_at), None)
    is_cut_off = first is not None and first in earlier and bool(earlier[first].way)
    return Intent(intent.targets, intent.at) if is_cut_off else intent


def _settle_shoves(world: World, board: Board, orders: Orders) -> None:
    """Turn a shove into blows if its tile will be taken, or if another hazard shoves the same hero."""
    tiles, victims = set(board.standing_at), set[int]()
    for hazard, order in list(orders.items()):
        if order.kind != "shove":
            continue
        if order.tiles[0] in tiles or order.targets[0] in victims:
            orders[hazard] = Order("strike", order.way, order.targets * len(world.get(hazard, Hazard).attacks))
        else:
            tiles.update(order.tiles)
            victims.update(order.targets)


def _order(board: Board, fighter: Fighter, intent: Intent, guards: dict[Entity, Entity]) -> Order:
    """Return one hazard's order. What it marked is spoiled if it has been moved since."""
    piece = fighter.piece
    is_unmoved = piece.at == intent.at and fighter.blows
    is_stuck = not piece.steps or any(surface.holds for surface in board.under(piece))
    if intent.kind == "charge" and is_unmoved and not is_stuck and not _is_pinned(board, piece):
        return _charge(board, fighter, intent.tiles)
    if intent.kind == "burrow" and is_unmoved and not is_stuck and (order := _burrow(board, fighter, intent.tiles)):
        return order
    if intent.kind == "breath" and is_unmoved:
        beside = [
            foe.entity for foe in board.beside(piece.at, are_hazards=False) if foe.entity in fighter.foes["melee"]
        ]
        first = sorted(beside, key=lambda foe: foe not in intent.targets)[:1]
        return Order("breath", (), tuple(first * fighter.blows), tiles=intent.tiles)
    ways = ways_for(board, fighter)
    if intent.kind == "advance":
        way = way_towards(piece, ways, best_distances_to(board, piece, intent.tiles))
        return Order("advance", way.steps) if way.steps else REST
    order = _attack(board, fighter, ways, intent, guards) if fighter.blows else None
    order = order or _advance(board, fighter, ways)
    held_by = [one for one in fighter.bystanders if board.are_beside(one, piece.entity)]
    if order == REST and fighter.blows and held_by:
        order = _attack(board, fighter._replace(foes={"melee": held_by}), ways, intent, guards) or REST
    if intent.kind == "cast" and is_unmoved and not order.tiles:
        return replace(order, tiles=intent.tiles, lays=piece.tactic.lays)
    return order


def _is_pinned(board: Board, piece: Piece) -> bool:
    return not piece.is_huge and any(foe.tactic.pins for foe in board.beside(piece.at, are_hazards=False))


def _charge(board: Board, fighter: Fighter, lane: tuple[Point, ...]) -> Order:
    """Run down the lane to the first who stands in it. With nobody there it runs on, into whatever comes."""
    piece, way = fighter.piece, list[Point]()
    for point in lane:
        other = board.standing_at.get(point)
        if other and other.entity in (*fighter.foes["melee"], *fighter.bystanders):
            return Order("charge", tuple(way), (other.entity,) * fighter.blows, tiles=lane)
        if other or board[point].is_obstacle:
            return Order("charge", tuple(way), tiles=lane, crashes_into=point)
        way.append(point)
        if is_bad_footing(board, piece, point):
            break
    return Order("charge", tuple(way), tiles=lane)


def _burrow(board: Board, fighter: Fighter, tiles: tuple[Point, ...]) -> Order | None:
    """Come up at the middle of the marked tiles, and strike one who is still on them."""
    piece = fighter.piece
    standing = [board.standing_at[point] for point in tiles if point in board.standing_at]
    victims = [one for one in standing if one.entity in fighter.foes["melee"]][:1]
    near = around(victims[0].at) if victims else tiles
    places = [one for one in near if one == piece.at or (board.is_free(one) and not board[one].harms(piece.tactic))]
    if not places:
        return None
    way = () if piece.at in places and victims else (places[0],)
    return Order("burrow", way, tuple(victim.entity for victim in victims) * fighter.blows, tiles=tiles)


def _attack(
    board: Board, fighter: Fighter, ways: dict[Point, Way], intent: Intent, guards: dict[Entity, Entity]
) -> Order | None:
    """Go for the target that was drawn, or if that is out of reach, for the nearest that is not."""
    piece, reach = fighter.piece, reach_of(board, fighter.piece)
    foes = [board.pieces[foe] for foe in fighter.foes[reach] if foe in board.pieces]
    foes.sort(key=lambda foe: ((foe.entity,) != intent.targets[:1], steps_between(piece.at, foe.at)))
    for foe in foes:
        if not (stances := stances_against(board, piece, ways, foe, reach)):
            continue
        may_shove = piece.tactic.shoves and foe.entity not in guards and not foe.tactic.is_steady
        if may_shove and (order := _shove(board, ways, foe, stances)):
            return order
        stance = min(stances, key=lambda point: _drawbacks(board, fighter, ways[point], foe, reach))
        others = {one.entity for one in foes if can_attack_from(board, piece, stance, one, reach)}
        drawn = (*intent.targets, *[foe.entity] * fighter.blows)[1 : fighter.blows]
        targets = (foe.entity, *(one if one in others and not fighter.keeps_to_one else foe.entity for one in drawn))
        if reach == "missile":
            return Order("shoot", ways[stance].steps, targets[:1])
        return Order("strike" if reach == "melee" else "cast", ways[stance].steps, targets)
    return None


def _drawbacks(board: Board, fighter: Fighter, way: Way, foe: Piece, reach: Reach) -> tuple[bool, bool, bool, Way]:
    """Return what is wrong with the end of a way as a place to attack from, the worst first."""
    piece, point = fighter.piece, way.end(fighter.piece)
    is_hindered = any(surface.hinders or surface.holds for surface in board[point].felt_by(piece.tactic))
    is_hindered |= point in fighter.shuns
    if reach == "melee":
        return is_hindered, False, not flanks(board, piece, point, foe), way
    is_covered = bool(cover_between(board, point, foe.at, piece.tactic))
    return is_hindered, bool(board.beside(point, are_hazards=False)), is_covered, way


def _shove(board: Board, ways: dict[Point, Way], foe: Piece, stances: list[Point]) -> Order | None:
    """Shove a foe who stands with their back to a fire, a pit or deep water."""
    for stance in sorted(stances, key=ways.__getitem__):
        way = thrown(board, foe, stance, tiles=1).way
        if len(way) == 1 and board[way[0]].harms(foe.tactic):
            return Order("shove", ways[stance].steps, (foe.entity,), tiles=way)
    return None


def _advance(board: Board, fighter: Fighter, ways: dict[Point, Way]) -> Order:
    """Come nearer to the nearest foe, and force a shut door that is in the way."""
    piece = fighter.piece
    if piece.at in ways and (fighter.is_at_its_post or board.beside(piece.at, are_hazards=False)):
        return REST
    foes = [board.pieces[foe].at for foe in fighter.foes["melee"] if foe in board.pieces]
    distances = best_distances_to(board, piece, foes)
    way = way_towards(piece, {end: way for end, way in ways.items() if end not in fighter.shuns} or ways, distances)
    if not way.steps and piece.at not in ways:
        way = next(iter(ways.values()))
    end = way.end(piece)
    ahead = [point for point in around(end) if distances.get(point, FAR) < distances.get(end, 0)]
    if fighter.blows and ahead and all(board[point].is_shut for point in ahead):
        return Order("force", way.steps, tiles=(ahead[0],))
    return Order("advance", way.steps) if way.steps else REST


def _with_edges(board: Board, piece: Piece, order: Order, guards: dict[Entity, Entity]) -> Order:
    """Hand blows to those who guard their targets, and count the edges of where all will stand."""
    if not order.targets or order.kind == "shove":
        return order
    targets = tuple(guards.get(Entity(target), Entity(target)) for target in order.targets)
    reach, rush = REACH_OF_ORDER.get(order.kind, "melee"), order.kind in ("charge", "burrow")
    edges = {target: edges_of(board, piece, piece.at, board.pieces[target], reach) for target in dict.fromkeys(targets)}
    added = ((f"edge.{order.kind}", EDGE),) * rush
    return replace(order, targets=targets, edges=tuple(edges[target] + added for target in targets))
