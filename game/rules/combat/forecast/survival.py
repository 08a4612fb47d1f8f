"""One defender's chance to live through a tally of events."""

from functools import lru_cache
from operator import add
from typing import NamedTuple

from game.rules.combat.forecast.losses import NO_LOSS, Losses, both, convolved, perhaps, scaled, total
from game.rules.combat.forecast.model import Defender, Luck, Wards
from game.rules.combat.forecast.tallies import TALLY_BITS, Event, Tally, one_of


class Guard(NamedTuple):
    """What a blow changes in a defender besides RP."""

    grazed: int
    wards: Wards


class Survival:
    """The ways to lose each amount to each tally, out of the tally's scale. They are worked out on demand and kept.

    Losses are counted up to `most_rp` and from any guard, so the table outlasts a wound or a spent ward.
    """

    def __init__(self, most_rp: int, events: tuple[Event, ...]) -> None:
        self._most_rp, self._events = most_rp, events
        self._losses_kept: dict[tuple[Guard, Tally], list[int]] = {}
        self._outcomes: dict[tuple[Guard, int], dict[Guard, list[int]]] = {}

    def losses(self, guard: Guard, tally: Tally) -> list[int]:
        if not tally:
            return [1]
        if (ways := self._losses_kept.get((guard, tally))) is None:
            first, ways = ((tally & -tally).bit_length() - 1) // TALLY_BITS, []
            if (guard, first) not in self._outcomes:
                self._outcomes[guard, first] = _outcomes(self._events[first], guard, self._most_rp)
            for after, cost in self._outcomes[guard, first].items():
                more = convolved(self.losses(after, tally - one_of(first)), cost, self._most_rp)
                ways = [*map(add, ways, more), *ways[len(more) :], *more[len(ways) :]]
            self._losses_kept[guard, tally] = ways
        return ways


_survival_of = lru_cache(maxsize=16)(Survival)


class Lives(dict[Tally, int]):
    """The ways in which all of a tally happens, with `also`, and the defender lives. Filled in on demand."""

    def __init__(self, defender: Defender, events: tuple[Event, ...], also: Tally = 0) -> None:
        self.defender, self.events, self._also = defender, events, also
        self._table = _survival_of(defender.most_rp, events)
        of_use = {luck.ward for event in events for luck in event.lucks}
        self._guard = Guard(defender.grazed, tuple(ward for ward in defender.wards if ward[0] in of_use))

    def __missing__(self, tally: Tally) -> int:
        ways = self[tally] = sum(self._table.losses(self._guard, tally + self._also)[: self.defender.rp])
        return ways


def _outcomes(event: Event, guard: Guard, most_rp: int) -> dict[Guard, list[int]]:
    """Return the ways to lose each amount to one event, by the guard that it leaves."""
    grazed = (guard.grazed + 1) % event.grazes
    struck = guard._replace(grazed=grazed) if event.grazes > 1 else guard
    cases = [(struck, scaled(NO_LOSS if grazed else event.damage, event.hits))]
    for luck in event.lucks:
        cases = [after for case in cases for after in _after_luck(*case, luck, most_rp)]
    cases.append((guard, scaled(NO_LOSS, event.misses)))
    costs = {key: total([losses for left, losses in cases if left == key]) for key, _ in cases}
    return {key: [ways * event.scale // cost.out_of for ways in cost.ways] for key, cost in costs.items() if cost.ways}


def _after_luck(guard: Guard, losses: Losses, luck: Luck, most_rp: int) -> list[tuple[Guard, Losses]]:
    if not any(ward == luck.ward for ward, _ in guard.wards):
        return [(guard, both(losses, perhaps(luck.chance, luck.cost), most_rp))]
    wards = ((ward, uses - (ward == luck.ward)) for ward, uses in guard.wards)
    spent = guard._replace(wards=tuple((ward, uses) for ward, uses in wards if uses))
    return [(spent, scaled(losses, luck.chance)), (guard, scaled(losses, 1 - luck.chance))]
