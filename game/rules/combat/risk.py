"""The chance that a hero dies in the hazards' next round, from what the party knows of their cards.

It assumes that every hazard now standing gets its blows in. Until somebody dies, each blow falls on each defender
with equal chance, so the chance that all live is a sum, over the ways to deal the blows out, of a product of each
hero's own chance. Where a breath at the whole party ties the heroes' fates together, or there are too many ways to
count, the heroes' separate chances are added up instead, which overstates it a little. Allies and wards are taken to
last the round, and a hazard that bursts is taken both to strike and to burst.
"""

import itertools
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import comb, lcm, prod
from operator import sub

from engine import Entity, World
from engine.ecs.derived import derived
from game.rules.combat.abilities.timing import known_shards
from game.rules.combat.blows.hits import damage_of, hit_check
from game.rules.combat.blows.luck import HARM_COSTS, WOUNDING_HARMS, luck_check, ward_of
from game.rules.combat.components import Hazard
from game.rules.combat.fighters import (
    MOST_STRIKERS_IN_A_NARROW_PLACE,
    current_battle,
    standing_hazards,
    standing_heroes,
    targets_of,
)
from game.rules.combat.hazards import specials_left
from game.rules.combat.knowledge import knows
from game.rules.combat.losses import DEATH, NO_LOSS, Losses, both, either, perhaps, repeated, spread
from game.rules.core.dice import MAIN, rp_dice
from game.rules.heroes.components import RiskPoints

MOST_WAYS_TO_DEAL = 64

Blow = tuple[Fraction, Losses, Losses]
Counts = tuple[int, ...]
Side = tuple[Entity, ...]


@derived
def risk_of_a_death(world: World) -> Fraction | None:
    """None while the party has not seen how some hazard strikes."""
    hazards = standing_hazards(world)
    if not all(knows(world, hazard, "attacks") for hazard in hazards):
        return None
    if current_battle(world).is_narrow:
        # Any two may come to be in front, so count the two that strike hardest.
        hazards.sort(key=lambda hazard: -sum(sum(attack.damage) for attack in world.get(hazard, Hazard).attacks))
        del hazards[MOST_STRIKERS_IN_A_NARROW_PLACE:]
    threats = [(hazard, attack.damage) for hazard in hazards for attack in world.get(hazard, Hazard).attacks]
    threats += known_shards(world)
    heroes = tuple(standing_heroes(world))
    # Blows that do the same to every hero are counted together.
    blows = Counter[tuple[Blow, ...]]()
    for (hazard, span), count in Counter(threats).items():
        blows[_blows_on(world, hazard, span, heroes, tuple(targets_of(world, hazard, "melee")))] += count
    return _risk(tuple(world.get(hero, RiskPoints).now for hero in heroes), tuple(blows.items()))


@derived
def _blows_on(world: World, hazard: Entity, span: tuple[int, int], heroes: Side, targets: Side) -> tuple[Blow, ...]:
    return tuple(_blow_on(world, hazard, span, hero, targets) for hero in heroes)


def _blow_on(world: World, hazard: Entity, span: tuple[int, int], hero: Entity, targets: Side) -> Blow:
    """The chance that it is aimed at this hero, their losses if so, and their losses if it is aimed at another."""
    own, splash = spread(rp_dice(span, damage_of(world, hazard, hero, None, span).bonus).totals), NO_LOSS
    for _, special in specials_left(world, hazard) if knows(world, hazard, "specials") else ():
        if not ward_of(world, hero, special.harm, hazard, is_real=False):
            goes_off = Fraction(sum(total >= special.trigger for total in MAIN.totals), len(MAIN.totals))
            lands = goes_off * (1 - world.prepare(luck_check(world, hero, special.luck, special.harm)).chance)
            cost = perhaps(lands, spread(rp_dice(HARM_COSTS).totals) if special.harm in WOUNDING_HARMS else DEATH)
            rp = _most_rp(world, hero)
            own = both(own, cost, rp)
            splash = both(splash, cost, rp) if special.whole_party else splash
    if splash != NO_LOSS and (others := [other for other in targets if other != hero]):
        hits = sum(_hit_chance(world, hazard, other) for other in others) / Fraction(len(others))
        splash = perhaps(hits, splash)
    return Fraction(hero in targets, len(targets) or 1), perhaps(_hit_chance(world, hazard, hero), own), splash


@derived
def _most_rp(world: World, hero: Entity) -> int:
    """Losses are counted up to this and not to what is left, so a wound does not have every blow worked out again."""
    points = world.get(hero, RiskPoints)
    return max(points.most, points.now)


def _hit_chance(world: World, hazard: Entity, target: Entity) -> Fraction:
    return world.prepare(hit_check(world, hazard, target, "melee")).chance


@lru_cache(maxsize=64)
def _risk(points: tuple[int, ...], blows: tuple[tuple[tuple[Blow, ...], int], ...]) -> Fraction:
    is_tied = any(splash != NO_LOSS for by_hero, _ in blows for _, _, splash in by_hero)
    if is_tied or prod(count + 1 for _, count in blows) > MOST_WAYS_TO_DEAL:
        total = Fraction(0)
        for hero, rp in enumerate(points):
            losses = NO_LOSS
            for by_hero, count in blows:
                aimed, own, splash = by_hero[hero]
                losses = both(losses, repeated(either(aimed, own, splash), count, rp), rp)
            total += 1 - losses.lives
        return min(total, Fraction(1))

    # The ways in which all heroes so far live, by how many blows of each kind are left for the others.
    counts = tuple(count for _, count in blows)
    alive, out_of = {counts: 1}, 1
    for hero, rp in enumerate(points):
        shares, whole = _lives_through(tuple(by_hero[hero] for by_hero, _ in blows), counts, rp)
        dealt = dict.fromkeys(shares, 0)
        for left, ways in alive.items():
            for taken, rest, choices in _deals(left):
                dealt[rest] += ways * choices * shares[taken]
        alive, out_of = dealt, out_of * whole
    on_allies = [1 - sum(aimed for aimed, _, _ in by_hero) for by_hero, _ in blows]
    return 1 - Fraction(sum(ways * prod(map(pow, on_allies, left)) for left, ways in alive.items()), out_of)


@lru_cache(maxsize=96)
def _deals(left: Counts) -> list[tuple[Counts, Counts, int]]:
    """What one hero may take of these blows, what is then left, and in how many ways that can be chosen."""
    return [
        (taken, tuple(map(sub, left, taken)), prod(map(comb, left, taken)))
        for taken in itertools.product(*(range(count + 1) for count in left))
    ]


@lru_cache(maxsize=96)
def _lives_through(blows: tuple[Blow, ...], counts: Counts, rp: int) -> tuple[dict[Counts, int], int]:
    """The ways in which so many given blows are all aimed at the hero, who lives, and out of how many."""
    chances, losses_of = {}, dict[Counts, Losses]()
    for taken, _, _ in _deals(counts):
        losses = NO_LOSS
        if any(taken):  # It is an earlier deal and one blow more, which is little to work out.
            kind = max(kind for kind, count in enumerate(taken) if count)
            losses = both(losses_of[(*taken[:kind], taken[kind] - 1, *taken[kind + 1 :])], blows[kind][1], rp)
        losses_of[taken] = losses
        ways = prod(aimed.numerator**count for (aimed, _, _), count in zip(blows, taken, strict=True))
        out_of = prod(aimed.denominator**count for (aimed, _, _), count in zip(blows, taken, strict=True))
        chances[taken] = ways * sum(losses.ways), out_of * losses.out_of
    whole = lcm(*(out_of for _, out_of in chances.values()))
    return {taken: ways * (whole // out_of) for taken, (ways, out_of) in chances.items()}, whole
