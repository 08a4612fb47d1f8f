"""The chance that all the heroes live through a tally of events, which is dealt out among them.

Once it is known who takes what, their fates are independent. So the answer is a sum, over the ways to deal, of a
product of each hero's own chance.
"""

from functools import lru_cache
from math import comb
from operator import mul

from game.rules.combat.forecast.model import Defender
from game.rules.combat.forecast.survival import Lives
from game.rules.combat.forecast.tallies import Events, Tally, counts_in, one_of


class Heroes(dict[Tally, int]):
    """The ways in which these heroes all live through a tally, and the same `breaths` each. Filled in on demand."""

    def __init__(self, heroes: tuple[Defender, ...], events: Events, breaths: Tally) -> None:
        *others, hero = heroes
        self._own = Lives(hero, events.by_defender[len(others)], breaths)
        self._others = heroes_of(tuple(others), events, breaths) if others else None

    def __missing__(self, tally: Tally) -> int:
        if self._others is None:
            ways = self._own[tally]
        else:
            taken, choices = _deals(tally)
            # What is left by each deal is what the opposite deal takes.
            others = map(self._others.__getitem__, reversed(taken))
            ways = sum(map(mul, map(mul, choices, map(self._own.__getitem__, taken)), others))
        self[tally] = ways
        return ways


heroes_of = lru_cache(maxsize=32)(Heroes)


@lru_cache(maxsize=256)
def _deals(tally: Tally) -> tuple[list[Tally], list[int]]:
    """Return each part of a tally that one hero may take, smallest first, and in how many ways it can be chosen."""
    taken, choices = [0], [1]
    for kind, count in enumerate(counts_in(tally)):
        taken = [part * one_of(kind) + before for part in range(count + 1) for before in taken]
        choices = [comb(count, part) * before for part in range(count + 1) for before in choices]
    return taken, choices
