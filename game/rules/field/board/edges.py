"""What the places of two fighters add to a roll to hit."""

from collections.abc import Iterator

from engine.grid.points import Point
from game.rules.field.board.lines import are_opposite, cover_between
from game.rules.field.board.pieces import Board, Piece
from game.rules.field.components import Edges

EDGE = 2
MOST_FROM_A_PACK = 3


def friends_beside(board: Board, piece: Piece, target: Piece) -> list[Piece]:
    """Return the alert fighters of a piece's side, but for itself, who stand next to its target."""
    beside = board.beside(target.at, are_hazards=piece.is_hazard)
    return [friend for friend in beside if friend.entity != piece.entity and friend.is_alert]


def flanks(board: Board, piece: Piece, at: Point, target: Piece) -> bool:
    """Return whether a friend is on the target's other side. For one who backstabs, any side will do."""
    friends = friends_beside(board, piece, target)
    return any(piece.tactic.backstabs or are_opposite(at, friend.at, target.at) for friend in friends)


def is_alone(board: Board, piece: Piece) -> bool:
    return not board.beside(piece.at, are_hazards=piece.is_hazard)


def edges_of(board: Board, piece: Piece, at: Point, target: Piece, reach: str) -> Edges:
    """Return the bonuses of an attack that a fighter makes from the tile `at`."""
    return tuple((reason, bonus) for reason, bonus in _edges(board, piece, at, target, reach) if bonus)


def _edges(board: Board, piece: Piece, at: Point, target: Piece, reach: str) -> Iterator[tuple[str, int]]:
    for surface in board[at].felt_by(piece.tactic):
        yield surface.name, -surface.hinders
    for name, surface in board[target.at].surfaces.items():
        # What lays a fighter open is a matter of their own tactic, and what hides them, of the attacker's.
        if name not in (target if surface.exposes > 0 else piece).tactic.ignores:
            yield surface.name, surface.exposes
    shields = (one.tactic.shields and one.is_alert for one in board.beside(target.at, are_hazards=target.is_hazard))
    yield "edge.shielded", -EDGE * (any(shields) and not target.tactic.shields)
    yield "edge.stalks", EDGE * (piece.tactic.stalks and is_alone(board, target))
    if reach == "melee":
        pack = sum(friend.tactic.packs for friend in friends_beside(board, piece, target)) if piece.tactic.packs else 0
        yield "edge.pack", min(pack, MOST_FROM_A_PACK)
        yield "edge.flank", EDGE * (1 + piece.tactic.backstabs) * (not pack and flanks(board, piece, at, target))
    elif reach == "missile":
        is_crowded = any(foe.is_alert for foe in board.beside(at, are_hazards=not piece.is_hazard))
        yield "edge.crowded", -EDGE * is_crowded
        yield "edge.cover", -EDGE * (not is_crowded and bool(cover_between(board, at, target.at, piece.tactic)))
