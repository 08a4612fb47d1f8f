"""Auto-battle, and the risk that it shows."""

from fractions import Fraction

import pytest
from tabletop import HIT, MISS, Tabletop, hazard, hero, main

SWORDSMAN = hero("elf", "short_sword", rp=6)
HITS_AC_8 = Fraction(10, 18)


def risk(*heroes, against):
    return Tabletop(*heroes).fight(*against).view().battle.risk


def test_one_round_is_one_round():
    table = Tabletop(SWORDSMAN, SWORDSMAN).fight(hazard()).do("auto", rounds=1)
    assert (len(table.rolls("hit")), table.battle.round) == (2, 2)


def test_to_the_end_is_to_the_end_and_spends_no_spell_or_bottle():
    table = Tabletop(hero("elf", "short_sword", "bottle_8", spells=["lightning", "panacea"])).fight(hazard(rp=40))
    table.wound(table.hero, 1).do("auto", rounds=0)
    assert (table.prompt, table.xp()) == ("travelling", 60)
    assert (table.count("bottle_8"), table.uses("lightning"), table.uses("panacea")) == (1, 3, 1)


@pytest.mark.parametrize(("threshold", "stops"), [({}, True), ({"threshold": 9}, True), ({"threshold": 10}, False)])
def test_it_stops_when_the_risk_passes_the_threshold_which_is_5_at_first(threshold, stops):
    table = Tabletop(hero("elf", "short_sword", rp=7)).fight(hazard(rp=1, blows=[(1, 6)]))
    assert (table.offer("auto").command["threshold"], table.view().battle.risk) == (5, 0)
    # Down to 6 RP, a death is 10/18 × 1/6, which is 9.3%.
    table.do("auto", rounds=0, dice=[*MISS, *HIT, 1] + HIT * (not stops), **threshold)
    assert bool(table.told("news.auto_risky")) == stops == bool(table.battle)


def test_it_stops_at_a_special_attack():
    table = Tabletop(hero(rp=100)).fight(hazard(blows=[(1, 1)], specials=[("poison", 14, 10)]))
    assert table.do("auto", rounds=0, threshold=100, dice=MISS + main(18, 14, 18)).battle.round == 2


def test_it_stops_when_a_hero_falls():
    table = Tabletop(hero(rp=1), hero(rp=1)).fight(hazard(blows=[(1, 1)]))
    assert table.do("auto", rounds=0, threshold=100, dice=MISS + MISS + HIT).battle.round == 2


def test_it_takes_the_better_weapon():
    table = Tabletop(hero("elf", "dagger", "long_bow", supplies={"long_arrow": 1})).fight(hazard())
    assert [table.do("auto", rounds=1, dice=[*HIT, 1]).rolls("damage")[0].total for _ in range(2)] == [2, 1]


def test_the_risk_of_one_blow():
    assert risk(hero(rp=4), against=[hazard(blows=[(1, 6)])]) == float(HITS_AC_8 * Fraction(3, 6))


def test_the_risk_of_two_blows_that_kill_only_together():
    # Two d6 make 7 or more in 21 ways of 36.
    assert risk(hero(rp=7), against=[hazard(blows=[(1, 6)])] * 2) == float(HITS_AC_8**2 * Fraction(21, 36))


def test_the_risk_is_of_any_hero_dying_not_the_sum_of_each():
    assert risk(hero(rp=1), hero(rp=1), against=[hazard(blows=[(1, 1)])] * 3) == float(1 - (1 - HITS_AC_8) ** 3)


def test_the_risk_counts_special_attacks_and_wards():
    viper = [hazard(blows=[(1, 1)], specials=[("poison", 14, 10)])]
    assert risk(hero(rp=7), against=viper) == float(HITS_AC_8 * Fraction(5, 18) * Fraction(9, 18) * Fraction(13, 18))
    assert risk(hero(rp=7, spells=["ward_poison"]), against=viper) == 0
