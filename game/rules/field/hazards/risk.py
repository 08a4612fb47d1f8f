"""Each hero's exact chance of falling in the hazards' next turn, as things stand.

Orders are settled before any die is thrown and a blow at the fallen is lost, so each hero's fate is their own.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from engine import Entity, System, Text, World, answers
from engine.ecs.derived import derived
from engine.grid.points import Point
from game.rules.combat.abilities.content import Grazes
from game.rules.combat.abilities.lookup import ability_of
from game.rules.combat.blows.hit_and_damage import damage_of, hit_check
from game.rules.combat.blows.luck_rolls import ward_of, ward_spells
from game.rules.combat.closed_cards import knows, knows_specials
from game.rules.combat.components import Hazard, SpecialsUsed
from game.rules.combat.events import HitCheck
from game.rules.combat.fall_risk import (
    Forecast,
    Risk,
    defender_of,
    is_in_mid_blow,
    risk_of_a_fall,
    special_in_numbers,
    worst_specials,
)
from game.rules.combat.fighters import standing_heroes
from game.rules.combat.forecast.losses import NO_LOSS, Losses, both, scaled, spread, total
from game.rules.combat.forecast.model import Defender, Luck, Wards
from game.rules.core.dice import rp_dice
from game.rules.field.board.pieces import board_of
from game.rules.field.board.squares import Square, is_on_the_field
from game.rules.field.components import Order
from game.rules.field.content import Surface
from game.rules.field.hazards.aftermath import breath_of, shove_check
from game.rules.field.hazards.orders import REACH_OF_ORDER, orders_of
from game.rules.field.hazards.turns import CHARGE_DAMAGE, damage_of_blow, specials_of_blow
from game.rules.field.surfaces import once_laid
from game.rules.field.walking import free_blow_check

CERTAIN = Fraction(1)


class Peril(NamedTuple):
    """Something that may befall a hero: a hit with its damage, and the `lucks` that may follow it.

    Each luck comes with the name of the special attack and its uses left, or None if it cannot run out.
    """

    hits: Fraction
    damage: Losses
    grazes: int = 1
    lucks: tuple[tuple[Luck, tuple[int, int], int | None], ...] = ()


class HeroRisk(NamedTuple):
    """A hero's `chance` to fall and their mean `loss` in halves. With `has_unseen_specials` both may be higher."""

    chance: Fraction
    loss: Fraction
    has_unseen_specials: bool


NO_RISK = HeroRisk(Fraction(0), Fraction(0), has_unseen_specials=False)


class _State(NamedTuple):
    grazed: int
    wards: Wards
    used: tuple[tuple[int, int], ...]


def risk_to(
    world: World, hero: Entity, before: tuple[Peril, ...] = (), *, fears_the_unseen: bool = False
) -> HeroRisk | None:
    """Return a hero's risk after the perils that come `before`, or None while an unknown card aims at them."""
    orders, perils, is_unseen = orders_of(world), list(before), False
    for hazard, order in orders.items():
        if hero not in order.targets or order.kind == "shove" or order.is_carried_out:
            continue
        if not knows(world, hazard, "attacks"):
            return None
        is_unseen |= order.kind != "shoot" and not knows_specials(world, hazard)
        blows = (number for number, target in enumerate(order.targets) if target == hero)
        perils += (_blow(world, hazard, order, number, fears_the_unseen) for number in blows)
    perils += _aftermath(world, hero, orders)
    if not perils:
        return NO_RISK
    return HeroRisk(*_outcome(defender_of(world, hero), tuple(perils)), is_unseen)


def ordered_check(world: World, hazard: Entity, order: Order, number: int) -> HitCheck:
    """Return the roll to hit of one of an order's blows, as it will be made."""
    check = hit_check(world, hazard, Entity(order.targets[number]), REACH_OF_ORDER.get(order.kind, "melee"))
    check.is_placed = True
    for reason, bonus in order.edges[number]:
        check.add(Text(reason), bonus)
    return world.prepare(check)


@derived
def _blow(world: World, hazard: Entity, order: Order, number: int, fears_the_unseen: bool) -> Peril:
    hero, check = Entity(order.targets[number]), ordered_check(world, hazard, order, number)
    span = damage_of_blow(world, hazard, order, number)
    bonus = damage_of(world, hazard, hero, None, span).bonus
    bonus += CHARGE_DAMAGE.amount if order.kind == "charge" and not world.has(hazard, Order) else 0
    lucks = []
    if knows_specials(world, hazard):
        used = (world.find(hazard, SpecialsUsed) or SpecialsUsed(())).used
        for index, special in specials_of_blow(world, hazard, order):
            left = special.times and special.times - used.count(index)
            lucks.append((special_in_numbers(world, special, (hero,), hazard).on[0], (int(hazard), index), left))
    elif fears_the_unseen and order.kind != "shoot":
        feared = (special_in_numbers(world, special, (hero,), None) for special in worst_specials(world.content))
        lucks = [(special.on[0], (0, 0), None) for special in feared]
    damage = spread(rp_dice(span, bonus).totals)
    return Peril(check.chance, damage, _grazes(world, hazard), tuple(lucks))


def _grazes(world: World, hazard: Entity) -> int:
    return grazes.grazes if (grazes := ability_of(world, hazard, Grazes)) else 1


def free_blow(world: World, hazard: Entity, hero: Entity) -> Iterator[Peril]:
    for blow in world.get(hazard, Hazard).attacks[:1]:
        damage = spread(rp_dice(blow.damage, damage_of(world, hazard, hero, None, blow.damage).bonus).totals)
        yield Peril(world.prepare(free_blow_check(world, hazard, hero)).chance, damage, _grazes(world, hazard))


def from_surface(world: World, hero: Entity, surface: Surface, chance: Fraction = CERTAIN) -> Iterator[Peril]:
    if surface.harm:
        saved_by = surface.harm_kind and ward_of(world, hero, surface.harm_kind, None, is_real=False)
        spell = next((spell for spell, (name, _) in ward_spells(world, hero).items() if name == saved_by), None)
        if spell or not saved_by:
            luck = Luck(CERTAIN, spread(rp_dice(surface.harm).totals), spell)
            yield Peril(chance, NO_LOSS, lucks=((luck, (0, 0), None),))


def _aftermath(world: World, hero: Entity, orders: dict[Entity, Order]) -> Iterator[Peril]:
    """Yield what comes after the blows, in the order of `AftermathSystem`."""
    board = board_of(world)
    if not (piece := board.pieces.get(hero)):
        return
    for hazard, order in orders.items():
        if order.kind == "breath" and piece.at in order.tiles:
            luck = special_in_numbers(world, breath_of(world, hazard), (hero,), hazard).on[0]
            yield Peril(CERTAIN, NO_LOSS, lucks=((luck._replace(chance=CERTAIN), (0, 0), None),))
    for surface in _square_after(world, piece.at, orders).felt_by(piece.tactic):
        if not surface.is_deep:
            yield from from_surface(world, hero, surface)
    for hazard, order in orders.items():
        if order.kind == "shove" and hero in order.targets:
            chance = world.prepare(shove_check(world, hazard, hero)).chance
            for surface in _square_after(world, order.tiles[0], orders).felt_by(piece.tactic):
                yield from from_surface(world, hero, surface, chance)


def _square_after(world: World, point: Point, orders: dict[Entity, Order]) -> Square:
    laid = [order.lays for order in orders.values() if order.lays and point in order.tiles]
    return once_laid(world, point, laid) if laid else board_of(world)[point]


@lru_cache(maxsize=512)
def _outcome(defender: Defender, perils: tuple[Peril, ...]) -> tuple[Fraction, Fraction]:
    """Return the chance to fall to these perils, and the mean loss."""
    cases = {_State(defender.grazed, defender.wards, ()): NO_LOSS}
    for peril in perils:
        after: dict[_State, list[Losses]] = {}
        for state, losses in cases.items():
            for reached, cost in _after(state, losses, peril, defender.rp):
                after.setdefault(reached, []).append(cost)
        cases = {state: total(costs) for state, costs in after.items()}
    lives = total(list(cases.values()))
    falls = 1 - lives.lives
    return falls, falls * defender.rp + Fraction(sum(loss * ways for loss, ways in enumerate(lives.ways)), lives.out_of)


def _after(state: _State, losses: Losses, peril: Peril, rp: int) -> list[tuple[_State, Losses]]:
    grazed = (state.grazed + 1) % peril.grazes
    struck = state._replace(grazed=grazed) if peril.grazes > 1 else state
    hit = scaled(losses, peril.hits)
    cases = [(struck, hit if grazed else both(hit, peril.damage, rp) if hit.ways else hit)]
    for luck, name, uses in peril.lucks:
        cases = [one for case in cases for one in _after_luck(*case, luck, name, uses, rp)]
    return [*cases, (state, scaled(losses, 1 - peril.hits))]


def _after_luck(
    state: _State, losses: Losses, luck: Luck, name: tuple[int, int], uses: int | None, rp: int
) -> list[tuple[_State, Losses]]:
    if not losses.ways or (uses is not None and state.used.count(name) >= uses):
        return [(state, losses)]
    spent = state if uses is None else state._replace(used=tuple(sorted((*state.used, name))))
    goes_off = scaled(losses, luck.chance)
    if any(ward == luck.ward for ward, _ in state.wards):
        wards = ((ward, left - (ward == luck.ward)) for ward, left in state.wards)
        spent = spent._replace(wards=tuple((ward, left) for ward, left in wards if left))
    elif goes_off.ways:
        goes_off = both(goes_off, luck.cost, rp)
    return [(spent, goes_off), (state, scaled(losses, 1 - luck.chance))]


class FieldRiskSystem(System):
    @answers(Forecast)
    def forecast(self, world: World, question: Forecast) -> Risk | None:
        if not is_on_the_field(world):
            return risk_of_a_fall(world, fears_the_unseen=question.fears_the_unseen)
        if is_in_mid_blow(world):
            return None
        risks = [risk_to(world, hero, fears_the_unseen=question.fears_the_unseen) for hero in standing_heroes(world)]
        if None in risks:
            return None
        known = [risk for risk in risks if risk]
        chance, is_unseen = (
            1 - prod((1 - risk.chance for risk in known), start=CERTAIN),
            any(risk.has_unseen_specials for risk in known),
        )
        return Risk(chance, None, None, chance, is_unseen, is_unseen)
