"""Section 1: dice."""

from collections import Counter

import pytest

from game.rules.core.dice import MAIN, range_dice, rp_dice


def test_the_main_roll_is_uniform_on_1_to_18():
    assert MAIN.sides == (3, 6)
    assert MAIN.totals == Counter(range(1, 19))
    assert MAIN.read((2, 5)) == 11


@pytest.mark.parametrize(
    ("span", "sides", "faces", "total"),
    [
        ((4, 9), (6,), (3,), 6),
        ((2, 4), (3,), (3,), 4),
        ((1, 18), (3, 6), (3, 1), 13),
        ((1, 9), (3, 3), (2, 3), 6),
        ((0, 1), (6,), (3,), 0),
        ((0, 1), (6,), (4,), 1),
        ((1, 5), (6,), (5,), 5),
        ((1, 5), (6,), (6,), None),
    ],
)
def test_a_range_is_rolled_with_the_dice_of_the_box(span, sides, faces, total):
    dice = range_dice(*span)
    assert (dice.sides, dice.read(faces)) == (sides, total)


@pytest.mark.parametrize("span", range(1, 25))
def test_every_range_is_uniform(span):
    totals = range_dice(3, 2 + span).totals
    assert sorted(totals) == list(range(3, 3 + span))
    assert len(set(totals.values())) == 1


def test_half_a_risk_point_is_exact():
    assert [rp_dice((1, 2)).read((face,)) for face in range(1, 7)] == [1, 1, 1, 2, 2, 2]
