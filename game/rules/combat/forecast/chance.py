"""The chance that a hero falls: exact, or between two bounds where a crowd has too many ways to count."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import prod

from game.rules.combat.forecast.exact import TooMuchToCount, chance_that_all_live
from game.rules.combat.forecast.losses import NO_LOSS, Losses, both, perhaps, repeated
from game.rules.combat.forecast.model import Blow, Chance, Round, Uses


@lru_cache(maxsize=64)
def chance_of_a_fall(round_: Round) -> Chance:
    heroes = range(round_.heroes)
    if not any(map(round_.can_fall, heroes)):
        return Chance(Fraction(0), Fraction(0))
    with suppress(TooMuchToCount):
        exact = 1 - chance_that_all_live(round_, allies_fall=True)
        return Chance(exact, exact)
    blows = Counter((blow, turn.uses) for turn in round_.turns for blow in turn.blows)
    lives = [_lives(round_, blows, hero) for hero in heroes]
    most = min(sum((1 - at_worst for _, at_worst in lives), Fraction(0)), Fraction(1))
    with suppress(TooMuchToCount):
        return Chance(1 - chance_that_all_live(round_, allies_fall=False), most)
    # A blow at one hero is not at another, so all live less often than if their chances were independent.
    return Chance(1 - prod((at_best for at_best, _ in lives), start=Fraction(1)), most)


def _lives(round_: Round, blows: Counter[tuple[Blow, Uses]], hero: int) -> tuple[Fraction, Fraction]:
    """Return one hero's chance to live, at best and at worst."""
    rp, most_rp = round_.defenders[hero][:2]
    best = worst = NO_LOSS
    for (blow, uses), count in blows.items():
        mildest, harshest = _mildest(blow, uses, hero, most_rp), _harshest(blow, round_.heroes, hero, most_rp)
        best, worst = both(best, repeated(mildest, count, rp), rp), both(worst, repeated(harshest, count, rp), rp)
    return best.lives, worst.lives


@lru_cache(maxsize=128)
def _mildest(blow: Blow, uses: Uses, hero: int, most_rp: int) -> Losses:
    """Return a blow's least losses: allies and wards last; grazes, breaths and limited specials do nothing."""
    losses = blow.damage[hero] if blow.grazes == 1 else NO_LOSS
    for special, left in zip(blow.specials, uses, strict=True):
        if left is None and not special.is_on_all and not special.on[hero].ward:
            losses = both(losses, perhaps(special.chance, special.on[hero].cost), most_rp)
    return perhaps(Fraction(hero in blow.targets, len(blow.targets)) * blow.hits[hero], losses)


@lru_cache(maxsize=128)
def _harshest(blow: Blow, heroes: int, hero: int, most_rp: int) -> Losses:
    """Return a blow's worst losses: no allies or ward spells, every graze wounds, and a breath needs no hit."""
    own, breaths = blow.damage[hero], NO_LOSS
    for special in blow.specials:
        cost = perhaps(special.chance, special.on[hero].cost)
        if special.is_on_all:
            breaths = both(breaths, cost, most_rp)
        else:
            own = both(own, cost, most_rp)
    targets = [target for target in blow.targets if target < heroes] or range(heroes)
    return both(perhaps(Fraction(hero in targets, len(targets)) * blow.hits[hero], own), breaths, most_rp)
