from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from game.rules.combat.forecast.losses import Losses, both

RUNS = st.lists(st.tuples(st.integers(0, 4), st.integers(1, 5)), max_size=4)
LOSSES = RUNS.map(lambda runs: Losses(tuple(ways for ways, length in runs for _ in range(length)), 100))


@given(LOSSES, LOSSES, st.integers(1, 45))
def test_two_blows_add_up_in_every_way_that_leaves_the_hero_alive(first, second, rp):
    expected = [Fraction(0)] * rp
    for (one, ways), (two, other_ways) in product(enumerate(first.ways), enumerate(second.ways)):
        if one + two < rp:
            expected[one + two] += Fraction(ways * other_ways, 100 * 100)
    found = both(first, second, rp)
    assert [Fraction(ways, found.out_of) for ways in found.ways] + [0] * (rp - len(found.ways)) == expected
