"""Exact chances of losing so many halves of RP. They are whole ways out of a total, as fractions are slow."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import gcd, lcm
from operator import add, sub
from typing import NamedTuple


class Losses(NamedTuple):
    """A distribution of lost halves: `ways[n]` of `out_of` lose n. The ways that are missing are deaths."""

    ways: tuple[int, ...]
    out_of: int

    @property
    def lives(self) -> Fraction:
        return Fraction(sum(self.ways), self.out_of)


NO_LOSS = Losses((1,), 1)
DEATH = Losses((), 1)


def spread(totals: Counter[int]) -> Losses:
    ways = [0] * (max(max(totals), 0) + 1)
    for loss, count in totals.items():
        ways[max(loss, 0)] += count
    return Losses(tuple(ways), totals.total())


def perhaps(chance: Fraction, losses: Losses) -> Losses:
    return either(chance, losses, NO_LOSS)


@lru_cache(maxsize=128)
def either(chance: Fraction, first: Losses, second: Losses) -> Losses:
    """Return the first with this chance, and otherwise the second."""
    return total([scaled(first, chance), scaled(second, 1 - chance)])


def scaled(losses: Losses, chance: Fraction) -> Losses:
    """Return these losses as one case of several, which comes about with this chance."""
    return _reduced([count * chance.numerator for count in losses.ways], losses.out_of * chance.denominator)


def total(cases: list[Losses]) -> Losses:
    """Add up cases that exclude each other."""
    if len(cases) == 1:
        return cases[0]
    common = lcm(*(case.out_of for case in cases))
    ways = [0] * max(len(case.ways) for case in cases)
    for case in cases:
        factor = common // case.out_of
        for loss, count in enumerate(case.ways):
            ways[loss] += count * factor
    return _reduced(ways, common)


@lru_cache(maxsize=384)
def both(first: Losses, second: Losses, rp: int) -> Losses:
    """Return the losses to one after the other, for a hero with these RP."""
    return _reduced(convolved(first.ways, second.ways, rp), first.out_of * second.out_of)


def convolved(first: Sequence[int], second: Sequence[int], rp: int) -> list[int]:
    """Return the ways to lose each amount below `rp` to both, given the ways to lose each amount to each."""
    ways = [0] * min(len(first) + len(second) - 1, rp)
    # Dice give long runs of equal ways, at every amount or every other. Only where those change is multiplied out,
    # and a running sum does the rest.
    changes = tuple(map(sub, (*second, 0, 0), (0, 0, *second)))
    has_runs = len(changes) - changes.count(0) < len(second) - second.count(0)
    for two, factor in enumerate((changes if has_runs else second)[: len(ways)]):
        if factor:
            end = min(two + len(first), len(ways))
            ways[two:end] = map(add, ways[two:end], map(factor.__mul__, first))
    if has_runs:
        ways[::2], ways[1::2] = list(accumulate(ways[::2])), list(accumulate(ways[1::2]))
    return ways


@lru_cache(maxsize=128)
def repeated(losses: Losses, times: int, rp: int) -> Losses:
    if times <= 1:
        return both(losses, NO_LOSS, rp) if times else NO_LOSS
    return both(repeated(losses, times // 2, rp), repeated(losses, times - times // 2, rp), rp)


def _reduced(ways: list[int], out_of: int) -> Losses:
    while ways and not ways[-1]:
        ways.pop()
    divisor = gcd(out_of, *ways)
    return Losses(tuple([count // divisor for count in ways] if divisor > 1 else ways), out_of // divisor)
