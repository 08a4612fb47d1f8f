"""Exact chances of losing so many halves of RP. They are whole ways out of a total, as fractions are slow."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import gcd, lcm
from operator import sub
from typing import NamedTuple


class Losses(NamedTuple):
    """`ways[n]` of `out_of` lose n. The ways that are missing are deaths."""

    ways: tuple[int, ...]
    out_of: int

    @property
    def lives(self) -> Fraction:
        return Fraction(sum(self.ways), self.out_of)


NO_LOSS = Losses((1,), 1)
DEATH = Losses((), 1)


def spread(totals: Counter[int]) -> Losses:
    ways = [0] * (max(max(totals), 0) + 1)
    for total, count in totals.items():
        ways[max(total, 0)] += count
    return Losses(tuple(ways), totals.total())


def perhaps(chance: Fraction, losses: Losses) -> Losses:
    return either(chance, losses, NO_LOSS)


@lru_cache(maxsize=128)
def either(chance: Fraction, first: Losses, second: Losses) -> Losses:
    """The first with this chance, and otherwise the second."""
    common = lcm(first.out_of, second.out_of)
    ways = [0] * max(len(first.ways), len(second.ways))
    for losses, weight in ((first, chance.numerator), (second, chance.denominator - chance.numerator)):
        for loss, count in enumerate(losses.ways):
            ways[loss] += count * weight * (common // losses.out_of)
    return _reduced(ways, common * chance.denominator)


@lru_cache(maxsize=384)
def both(first: Losses, second: Losses, rp: int) -> Losses:
    """One after the other, for a hero with these RP."""
    ways = [0] * min(len(first.ways) + len(second.ways), rp)
    # Dice give long runs of equal ways. Only where those change is multiplied out, and a running sum does the rest.
    changes = tuple(map(sub, (*second.ways, 0), (0, *second.ways)))
    has_runs = changes.count(0) > second.ways.count(0)
    for two, factor in enumerate((changes if has_runs else second.ways)[:rp]):
        for loss, count in enumerate(first.ways[: rp - two], two) if factor else ():
            ways[loss] += count * factor
    return _reduced(list(accumulate(ways)) if has_runs else ways, first.out_of * second.out_of)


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
