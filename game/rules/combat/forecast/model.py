"""The hazards' turn as numbers. Defenders go by their place in a list: first the heroes, then their allies."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from game.rules.combat.forecast.losses import Losses

Wards = tuple[tuple[str, int], ...]
"""Ward spells, each with its uses left."""
Uses = tuple[int | None, ...]
"""What is left of each special attack, or None if it cannot run out in one turn."""


class Defender(NamedTuple):
    rp: int
    most_rp: int
    grazed: int
    wards: Wards


class Luck(NamedTuple):
    """A special attack on one defender: its chance after a hit, what it costs, and the ward spell that stops it."""

    chance: Fraction
    cost: Losses
    ward: str | None


class Special(NamedTuple):
    is_on_all: bool
    on: tuple[Luck, ...]

    @property
    def chance(self) -> Fraction:
        return self.on[0].chance


@dataclass(frozen=True)
class Blow:
    """A blow that falls by lot on one of `targets`. `hits` and `damage` are by defender. One hit in `grazes` harms."""

    targets: tuple[int, ...]
    hits: tuple[Fraction, ...]
    damage: tuple[Losses, ...]
    grazes: int
    specials: tuple[Special, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Fractions are slow to hash, and a blow is looked up for every view.
        return hash((self.targets, self.hits, self.damage, self.grazes, self.specials))

    @cached_property
    def most_harm(self) -> tuple[int | None, ...]:
        """The most that each defender can lose to it, or None if it can kill outright."""
        costs = ([damage, *(one.on[at].cost for one in self.specials)] for at, damage in enumerate(self.damage))
        return tuple(
            None if any(cost.lives < 1 for cost in all_) else sum(len(cost.ways) - 1 for cost in all_) for all_ in costs
        )


class Turn(NamedTuple):
    """One hazard's blows."""

    blows: tuple[Blow, ...]
    uses: Uses


class Round(NamedTuple):
    heroes: int
    defenders: tuple[Defender, ...]
    turns: tuple[Turn, ...]

    def can_fall(self, defender: int) -> bool:
        harms = [blow.most_harm[defender] for turn in self.turns for blow in turn.blows]
        return None in harms or sum(filter(None, harms)) >= self.defenders[defender].rp


class Chance(NamedTuple):
    """Bounds on a chance. They are equal where it is exact."""

    least: Fraction
    most: Fraction
