"""Shoving a hazard. The hero walks to the side from which that does the most."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine import ROOT, Check, Entity, Offer, System, Text, World, command, offers, on, text
from engine.ecs.derived import derived
from engine.grid.points import around, steps_between
from engine.values.frozen import frozen
from game.rules.combat.abilities.resistances import is_known_useless
from game.rules.combat.components import HeroTurn
from game.rules.combat.fighters import standing_hazards, targets_of
from game.rules.combat.rounds import end_turn
from game.rules.core.dice import HIGHEST_NEED, MAIN
from game.rules.core.figures import figure
from game.rules.core.naming import name_of
from game.rules.core.units import Quality
from game.rules.field.board.lines import SHOVED_TILES, Throw, has_line, thrown
from game.rules.field.board.pieces import Board, Piece, board_of, hit_dice
from game.rules.field.board.ways import STANDING_STILL, Way
from game.rules.field.collisions import throw_fighter
from game.rules.field.components import FieldRecord
from game.rules.field.events import Shoved
from game.rules.field.heroes.helping import with_perils
from game.rules.field.heroes.moving import may_act_on_the_field, ways_now
from game.rules.field.supposing import Supposing
from game.rules.field.walking import walk
from game.rules.heroes.qualities import modifier, quality_name

SHOVE_NEED = 7
"""And 1 more for every two hit dice."""
EASIER_ON_ICE = 4
OUTCOMES = ("drowns", "deep", "harm", "hazard", "held", "wall", "open")
"""What a shove can come to, the best first."""


@command("shove")
@frozen
class Shove:
    hero: Entity
    target: Entity


class _Shoving(NamedTuple):
    way: Way
    throw: Throw
    outcome: str


def _outcome(world: World, board: Board, foe: Piece, throw: Throw) -> str:
    felt = board[throw.way[-1]].felt_by(foe.tactic) if throw.way else []
    other = board.standing_at.get(throw.crashes_into) if throw.crashes_into else None
    holds = {
        "drowns": any(hit_dice(world, foe.entity) <= surface.drowns for surface in felt),
        "deep": any(surface.is_deep for surface in felt),
        "harm": any(surface.harm for surface in felt),
        "hazard": other is not None and other.is_hazard,
        "held": any(surface.holds for surface in felt),
        "wall": throw.crashes_into is not None and other is None,
    }
    return next((outcome for outcome, is_so in holds.items() if is_so), "open")


@derived
def _shoving(world: World, hero: Entity, target: Entity) -> _Shoving | None:
    """Return the best of the safest shoves. One who shoves from afar does so from where they stand."""
    board = board_of(world)
    piece, foe, ways = board.pieces[hero], board.pieces[target], ways_now(world, hero)
    stances = [ways[point] for point in around(foe.at) if point in ways]
    if piece.tactic.shoves_from:
        is_in_range = steps_between(piece.at, foe.at) <= piece.tactic.shoves_from and has_line(board, piece, foe.at)
        stances = [STANDING_STILL] * is_in_range
    shoves = []
    for way in stances:
        after = board.with_piece_at(piece, way.end(piece))
        throw = thrown(after, foe, way.end(piece), figure(world, "shove_tiles", SHOVED_TILES, hero))
        if (outcome := _outcome(world, after, foe, throw)) != "open" or throw.way:
            shoves.append(_Shoving(way, throw, outcome))
    return min(shoves, key=lambda one: (one.way.perils, OUTCOMES.index(one.outcome), one.way), default=None)


def _shove_check(world: World, order: Shove) -> Check:
    board = board_of(world)
    about = text("roll.shove", actor=name_of(world, order.hero), target=name_of(world, order.target))
    need = SHOVE_NEED + hit_dice(world, order.target) // 2
    check = Check(
        "shove", about, MAIN, need, actor=order.hero, target=order.target, least_need=2, most_need=HIGHEST_NEED
    )
    quality: Quality = "wisdom" if board.pieces[order.hero].tactic.shoves_from else "strength"
    check.add(quality_name(quality), modifier(world, order.hero, quality))
    for surface in board.under(board.pieces[order.target]):
        check.add(Text(surface.name), EASIER_ON_ICE * surface.slides)
    return check


def _within_arms_reach(world: World, hero: Entity) -> list[Entity]:
    """Return whom a hero may strike, and those whom they may not only because their weapon is useless."""
    allowed, pieces = targets_of(world, hero, "melee"), board_of(world).pieces
    hazards = (hazard for hazard in standing_hazards(world) if hazard in pieces)
    return [hazard for hazard in hazards if hazard in allowed or is_known_useless(world, hero, "melee", hazard)]


class ShovingSystem(System):
    """A hazard that stands up to a shove is braced for the round, or all five would push until it lost its turn."""

    @offers(Shove, during=HeroTurn)
    def offer_shove(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        for target in _within_arms_reach(world, turn.hero) if may_act_on_the_field(world, turn.hero) else ():
            foe = board_of(world).pieces[target]
            if foe.tactic.is_steady or not (shoving := _shoving(world, turn.hero, target)):
                continue
            order, detail = Shove(turn.hero, target), with_perils(Text(f"detail.shove.{shoving.outcome}"), shoving.way)
            odds, label = partial(_shove_check, world, order), name_of(world, target)
            barred = Text("barred.braced") if target in world.the(FieldRecord).braced else None
            yield Offer(order, label, (Text("menu.shove"),), detail, barred=barred, odds=odds, tags=(shoving.outcome,))

    @on(Shove)
    def shove(self, world: World, order: Shove) -> None:
        shoving = _shoving(world, order.hero, order.target)
        assert shoving
        end_turn(world)
        if not walk(world, order.hero, shoving.way):
            return
        if world.roll(_shove_check(world, order)):
            throw_fighter(world, order.target, shoving.throw, order.hero)
            world.emit(Shoved(order.hero, order.target))
        else:
            record = world.the(FieldRecord)
            world.set(ROOT, replace(record, braced=(*record.braced, int(order.target))))

    @on(Supposing)
    def suppose(self, world: World, supposing: Supposing) -> None:
        if not isinstance(order := supposing.command, Shove) or not (
            shoving := _shoving(world, order.hero, order.target)
        ):
            return
        way, crashes_into = shoving.throw
        supposing.way, supposing.tiles = shoving.way, (*way, crashes_into) if crashes_into else way
        supposing.then = partial(throw_fighter, world, order.target, shoving.throw, order.hero, is_real=False)
