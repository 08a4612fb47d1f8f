"""Mods that amend proposals or hear of rounds and steps, in both kinds of battle."""

import pytest
from drawn_field import DrawnField, dummy, foe
from tabletop import HIT, MISS, TRIAL_PACK, hero

from engine import ROOT

MODS = ("ranks", TRIAL_PACK.parent / "field_mod")
in_both = pytest.mark.parametrize("battles", ["cards", "field"])


def table(*heroes, battles="field"):
    return DrawnField(*heroes, mods=MODS, battles=battles)


def heard(top):
    return next(value for value in top.world.by_entity[ROOT].values() if type(value).__name__ == "Heard")


@in_both
def test_amended_hits_and_damage_are_played_and_are_in_the_risk(battles):
    top = table(hero(rp=3), battles=battles).on("1a", foe())
    assert top.view().battle.risk == pytest.approx((10 + 3) / 18)
    top = table(battles=battles).on("1a", foe()).do("wait", HIT)
    assert (top.needs(), top.lost()) == ([9 - 3], 2 + 1)


def test_they_count_in_a_free_blow_and_in_its_preview():
    top = table(hero("warrior")).on("......1a", foe("guardian"))
    assert top.preview("move", x=2, y=0).risks[top.hero].loss == pytest.approx((2 + 1) * (10 + 3) / 18)
    assert top.move(2, 0, HIT).lost() == 2 + 1


@in_both
def test_a_back_row_neither_strikes_nor_is_struck(battles):
    top = table(hero(), hero(), battles=battles)
    top.do("change_row", hero=top.hero).on("a1b c2d", *[foe()] * 4)
    assert not top.can("strike")
    assert {offer.command["target"] for offer in top.do("wait").offers("strike")} == set(top.hazards[:3])
    assert top.do("wait", MISS * 3).struck() == [top.heroes[1]] * 3


@in_both
def test_each_round_begins_and_ends_once_and_the_last_too(battles):
    top = table(hero("mage"), battles=battles).on("1a", dummy(rp=1)).do("wait").do("strike", [*HIT, 1])
    assert heard(top).rounds == ("RoundBegan 1", "RoundEnded 1", "RoundBegan 2", "RoundEnded 2")


def test_every_tile_that_a_fighter_comes_onto_is_told_but_none_of_a_preview():
    top = table(hero(), hero()).on("1.2a...", dummy())
    first, second, hazard = *top.heroes, top.foe
    top.move(1, 0).do("swap").preview("shove")
    top.do("shove", HIT).do("wait")
    assert heard(top).steps == (
        (first, 1, 0), (first, 2, 0), (second, 1, 0), (hazard, 4, 0), (hazard, 5, 0), (hazard, 4, 0), (hazard, 3, 0),
    )  # fmt: skip
