"""The risk shown is what happens when the hazards' turn is played."""

from fractions import Fraction
from functools import partial

import pytest
from replays import CARDS, lay_out, real, replayed, within_chance
from tabletop import HIT, MISS, Tabletop, hazard, hero, main

from game.rules.combat.abilities.components import Asleep, Grazed
from game.rules.combat.components import Battle
from game.rules.combat.fighters import amend_battle
from game.rules.magic.components import KnownSpell, Spellbook

HITS_AC_8 = Fraction(10, 18)
SURE = {"ac": 8, "blows": [(1, 1)]}
REPLAYS = 60


def able(card, **numbers):
    """With its card's abilities, and otherwise as `hazard` makes it."""
    return hazard(card, abilities=CARDS[card].abilities, **numbers)


def battle(table):
    return table.view().battle


def in_round(table, number):
    return table.arrange(partial(amend_battle, round=number))


@pytest.mark.parametrize("card", CARDS)
def test_the_risk_of_each_card_agrees_with_replays_of_the_round(card):
    table = lay_out(card, seed=0)
    assert not battle(table).risk_is_at_least
    assert within_chance(replayed(table, REPLAYS), REPLAYS, battle(table).risk)


def test_the_ponderous_are_no_risk_in_even_rounds():
    table = Tabletop(hero(rp=7)).fight(real("gnum"), real("kobold"))
    assert battle(table).risk > 0
    # The kobold's two blows of 1–3 cannot take 7 RP.
    assert battle(in_round(table, 2)).risk == 0


def test_when_the_hazards_go_first_it_is_the_next_round_that_counts():
    table = Tabletop(hero(rp=1)).fight(able("zombie", blows=[(1, 1)]), first="hazards", dice=MISS)
    assert (table.battle.round, battle(table).risk) == (1, 0)
    assert battle(table.do("wait")).risk == float(Fraction(7, 18))  # It hits at 12.


@pytest.mark.parametrize(("grazed", "hits_needed"), [(0, 3), (1, 2), (2, 1)])
def test_only_each_third_graze_is_a_risk(grazed, hits_needed):
    table = Tabletop(hero(rp=1)).fight(real("kvant"))
    table.arrange(lambda world: world.set(table.hero, Grazed(grazed)))
    hit = Fraction(12, 18)  # It has two blows, and hits at 7.
    assert battle(table).risk == float({3: 0, 2: hit**2, 1: 1 - (1 - hit) ** 2}[hits_needed])


def test_a_sleeper_is_no_risk_until_it_is_woken():
    table = Tabletop(hero(rp=1)).fight(hazard(**SURE))
    table.arrange(lambda world: world.set(table.hazards[0], Asleep(1)))
    assert (battle(table).risk, battle(table).provoked_risk) == (0, float(HITS_AC_8))


def test_what_bursts_does_not_also_strike():
    view = battle(Tabletop(hero(rp=1)).fight(real("skull")))
    hit = Fraction(13, 18)
    assert (view.risk, view.provoked_risk) == (float(hit), float(1 - (1 - hit) ** 3))


def test_in_a_corridor_the_two_in_front_count():
    harmless = hazard(blows=[(0.5, 0.5)])
    table = Tabletop(hero(rp=3)).fight(harmless, harmless, hazard(blows=[(3, 3)]))
    table.arrange(partial(amend_battle, is_narrow=True))
    assert (battle(table).risk, battle(table).provoked_risk) == (0, float(HITS_AC_8))


def test_a_breath_falls_on_all_at_once():
    table = Tabletop(hero(rp=2), hero(rp=2)).fight(hazard(blows=[(0, 0)], specials=[("fire", 10, 10, None, True)]))
    burns = Fraction(9, 18) * Fraction(17, 18)
    assert battle(table).risk == float(HITS_AC_8 * Fraction(9, 18) * (1 - (1 - burns) ** 2))


def test_a_special_attack_with_one_use_goes_off_once():
    table = Tabletop(hero()).fight(hazard(blows=[(1, 1)] * 3, specials=[("staff", 10, 10, 1)]))
    goes_off = 1 - (1 - HITS_AC_8 * Fraction(9, 18)) ** 3
    assert battle(table).risk == float(goes_off * Fraction(9, 18))


def test_the_last_use_of_a_ward_stops_one_attack():
    table = Tabletop(hero()).fight(hazard(blows=[(1, 1)] * 2, specials=[("petrification", 10, 10)]))
    table.arrange(lambda world: world.set(table.hero, Spellbook((KnownSpell("ward_petrification", spent=4),))))
    assert battle(table).risk == float((HITS_AC_8 * Fraction(9, 18)) ** 2 * Fraction(9, 18))


def test_a_phantom_that_falls_draws_no_more_blows():
    table = Tabletop(hero(rp=1, spells=["phantom_1"])).fight(hazard(blows=[(1, 1)] * 2)).do("cast")
    each = HITS_AC_8 / 2
    assert battle(table).risk == float(each + each * HITS_AC_8 + (1 - HITS_AC_8) * each)


def test_a_hunter_strikes_only_at_its_quarry_and_the_quarrys_phantoms():
    table = Tabletop(hero("dwarf", rp=9, spells=["phantom_2"]), hero(rp=1)).fight(real("ogre"), real("ogre")).do("cast")
    # An ogre hits at 6 for 4–9. That fells one time in 6, and after a wound always, but for two 4s.
    hit, fells = Fraction(13, 18), Fraction(1, 6)
    each = hit / 3
    after_a_wound = each * (1 - fells) * each * Fraction(29, 30)
    after_a_phantom_falls = 2 * each * fells * (hit / 2) * fells
    otherwise = (1 - each - 2 * each * fells) * each * fells
    assert battle(table).risk == float(each * fells + after_a_wound + after_a_phantom_falls + otherwise)


@pytest.mark.parametrize(("card", "count"), [("black_mage", 1), ("red_dragon", 1), ("crab_spider", 3)])
def test_the_risk_with_allies_agrees_with_replays(card, count):
    table = Tabletop(hero("dwarf", rp=9, spells=["phantom_2"]), hero(rp=12)).fight(*[real(card)] * count).do("cast")
    assert not battle(table).risk_is_at_least
    assert within_chance(replayed(table, 200), 200, battle(table).risk)


def test_a_crowd_with_too_many_ways_to_count_has_a_lower_bound():
    crowd = [hazard(blows=[(1, high)]) for high in range(1, 13)]
    view = battle(Tabletop(*[hero(rp=1)] * 4).fight(*crowd))
    assert view.risk_is_at_least
    assert 0.99 < view.risk <= 1 - (1 - HITS_AC_8) ** 12


def closed(*hazards, rp=40):
    """After a round in which they struck and missed."""
    table = Tabletop(hero("elf", "short_sword", rp=rp), cards="closed").fight(*hazards)
    return table.do("wait", dice=MISS * sum(len(card.attacks) for _, card, _ in hazards))


def test_an_unseen_special_attack_makes_the_risk_a_lower_bound_and_stops_auto_battle():
    table = closed(real("foerbart"), real("foerbart"))
    assert table.do("auto", rounds=0, dice=MISS * 7).battle.round == 3
    assert table.told("news.auto_unseen")
    assert battle(table).risk_is_at_least


def test_a_closed_card_with_a_special_attack_looks_like_one_without():
    seen = []
    for specials in ([], [("petrification", 2, 18)], [("fire", 10, 12, 3, True)]):
        table = closed(hazard(blows=[(1, 6)] * 3, specials=specials), rp=18)
        table.do("auto", rounds=0, dice=MISS * 4)
        seen.append((battle(table), [line.text for line in table.news]))
    assert seen[0] == seen[1] == seen[2]


def test_a_hit_that_brings_no_special_attack_makes_the_risk_exact():
    table = closed(hazard(**SURE))
    assert battle(table).risk_is_at_least
    assert not battle(table.do("wait", dice=HIT)).risk_is_at_least
    assert table.do("auto", rounds=0, threshold=0).told("news.won")


def test_auto_battle_goes_on_where_the_worst_special_attack_would_be_a_small_risk():
    table = Tabletop(hero("elf", "short_sword", rp=40, dexterity=18), cards="closed").fight(hazard(rp=1, **SURE))
    assert not table.do("auto", rounds=0, dice=[*MISS, *MISS, *HIT, 1]).world.nearest(Battle)


def test_a_special_attack_that_has_been_seen_is_counted():
    table = closed(hazard(**SURE, specials=[("staff", 10, 10)])).do("wait", dice=main(18, 1))
    assert (battle(table).risk, battle(table).risk_is_at_least) == (float(HITS_AC_8 / 4), False)


@pytest.mark.parametrize("card", ["zombie", "kvant", "goblur", "ogre", "gnum"])
def test_once_a_closed_card_has_struck_it_shows_all_that_its_risk_counts(card):
    open_facts = battle(Tabletop(hero()).fight(real(card))).hazards[0].facts
    of_striking = {"fact.ponderous", "fact.grazes", "fact.swarms", "fact.hunts", "fact.emboldens"}
    expected = [fact for fact in open_facts if fact.id in of_striking]
    assert expected
    assert [fact for fact in battle(closed(real(card))).hazards[0].facts if fact.id in of_striking] == expected


def test_auto_battle_stops_before_it_wakes_what_could_kill():
    table = Tabletop(hero("elf", "short_sword", rp=1)).fight(hazard(**SURE))
    table.arrange(lambda world: world.set(table.hazards[0], Asleep(1)))
    assert table.do("auto", rounds=0, dice=MISS).told("news.auto_provoking")
