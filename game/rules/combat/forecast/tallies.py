"""The ways in which a round's blows can go, numbered, so that what has happened to somebody is a tally of them."""

import itertools
from fractions import Fraction
from functools import lru_cache
from math import lcm, prod
from typing import NamedTuple

from game.rules.combat.forecast.losses import DEATH, NO_LOSS, Losses
from game.rules.combat.forecast.model import Blow, Luck, Special, Uses

Tally = int
"""How many events of each kind have happened, packed into one number so that tallies add and hash quickly."""
TALLY_BITS = 12
CERTAIN, NEVER = Fraction(1), Fraction(0)
Specials = tuple[int, ...]
"""Some of a blow's special attacks, by their places."""


class Event(NamedTuple):
    """One way for a blow to go, as one defender meets it. `misses` and `hits` add up to the chance of that way.

    Each of its chances is a whole number of ways out of `scale`, which is the same for all defenders.
    """

    misses: Fraction
    hits: Fraction
    damage: Losses
    grazes: int
    lucks: tuple[Luck, ...]
    scale: int


class Way(NamedTuple):
    """A way for a blow to go: which of the followed special attacks go off, and the chance of that after a hit.

    `tally` is the event on its target, `breath` the events on everybody, and `shares` the chance by defender, in ways.
    """

    fired: Specials
    chance: Fraction
    tally: Tally
    breath: Tally
    shares: tuple[int, ...]


def one_of(kind: int) -> Tally:
    return 1 << TALLY_BITS * kind


def counts_in(tally: Tally) -> list[int]:
    """Unpack a tally into the count of each kind.

    >>> counts_in(2 * one_of(0) + one_of(2))
    [2, 0, 1]
    """
    return [(tally >> shift) % (1 << TALLY_BITS) for shift in range(0, tally.bit_length(), TALLY_BITS)]


def followed_in(blow: Blow, uses: Uses) -> Specials:
    """Return the special attacks that tie one blow to another, or one defender to another."""
    return tuple([at for at, special in enumerate(blow.specials) if special.is_on_all or uses[at] is not None])


class Events:
    """Every kind of event that these blows can bring, and what each is to each defender."""

    def __init__(self, blows: tuple[tuple[Blow, Specials], ...], heroes: int) -> None:
        self._heroes, self._kinds = heroes, dict[tuple[Event, ...], Tally]()
        self.ways: dict[tuple[Blow, Specials, Specials], list[Way]] = {}
        """By the blow, its followed special attacks, and those of them that are not spent."""
        self.damage_alone: dict[Blow, Tally] = {}
        self.scales = {blow: _scale(blow) for blow, _ in blows}
        for blow, followed in blows:
            for ready in _subsets(followed):
                self.ways[blow, followed, ready] = [self._way(blow, followed, ready, one) for one in _subsets(ready)]
            if followed:
                self.damage_alone[blow] = self._way(blow, tuple(range(len(blow.specials))), (), ()).tally
        self.by_defender = list(zip(*self._kinds, strict=True))

    def scale(self, tally: Tally) -> int:
        return prod(map(pow, (event.scale for event in self.by_defender[0]), counts_in(tally)))

    def _way(self, blow: Blow, followed: Specials, ready: Specials, fired: Specials) -> Way:
        chances = (blow.specials[at].chance if at in fired else 1 - blow.specials[at].chance for at in ready)
        chance, scale, events = prod(chances, start=CERTAIN), self.scales[blow], []
        for defender, hits in enumerate(blow.hits):
            lucks = tuple(
                special.on[defender]._replace(chance=CERTAIN) if at in fired else special.on[defender]
                for at, special in enumerate(blow.specials)
                if not special.is_on_all and (at in fired or at not in followed)
            )
            # A hunter keeps to its quarry, and turns on the rest only if that is allies alone and they fall.
            if defender in blow.targets or blow.targets[0] >= self._heroes:
                misses = NEVER if fired else 1 - hits
                events.append(Event(misses, hits * chance, blow.damage[defender], blow.grazes, lucks, scale))
            else:
                events.append(Event(NEVER, NEVER, DEATH, 1, (), scale))
        breath = sum(self._numbered(_breath(blow.specials[at])) for at in fired if blow.specials[at].is_on_all)
        shares = tuple(int((event.misses + event.hits) * scale) for event in events)
        return Way(fired, chance, self._numbered(tuple(events)), breath, shares)

    def _numbered(self, events: tuple[Event, ...]) -> Tally:
        return self._kinds.setdefault(events, one_of(len(self._kinds)))


events_of = lru_cache(maxsize=16)(Events)


def _subsets(items: Specials) -> list[Specials]:
    return [subset for size in range(len(items) + 1) for subset in itertools.combinations(items, size)]


def _breath(special: Special) -> tuple[Event, ...]:
    scale = lcm(*(luck.cost.out_of for luck in special.on))
    return tuple(Event(NEVER, CERTAIN, NO_LOSS, 1, (luck._replace(chance=CERTAIN),), scale) for luck in special.on)


def _scale(blow: Blow) -> int:
    scale = lcm(*(hits.denominator * damage.out_of for hits, damage in zip(blow.hits, blow.damage, strict=True)))
    for special in blow.specials:
        costs = () if special.is_on_all else (luck.cost.out_of for luck in special.on)
        scale *= special.chance.denominator * lcm(*costs)
    return scale
