"""Powers that amend the rules. An elf with all qualities 10 hits AC 8 on 9 or more, in 10 ways of 18."""

import pytest
from built import Built
from drawn_field import dummy, foe
from tabletop import HIT, MISS, hazard, hero, main

from game.rules.core.figures import figure
from game.rules.field.board.pieces import tactic_of

ARCHER = hero("elf", "short_bow", supplies={"short_arrow": 9})


def test_a_bonus_is_named_in_the_odds_and_counts_in_the_roll():
    table = Built().with_quirk("hasty").on("1a", dummy())
    assert table.reasons("strike") == {"Hasty": 3}
    assert table.do("strike", [*main(6), 1]).needs() == [9 - 3]
    assert table.do("wait").reasons("strike") == {"Hasty": -3}


def test_a_second_throw_is_named_and_has_exact_odds():
    table = Built(ARCHER).with_boons("stock_still").on("1..a", dummy())
    odds = table.offer("shoot").odds
    assert (odds.ways, odds.out_of) == (18 * 18 - 8 * 8, 18 * 18)
    assert table.reasons("shoot") == {"Stock Still: the better of two throws": 0}
    assert table.move(1, 0).offer("shoot").odds.chance == 10 / 18
    assert table.do("take_back").do("shoot", [*main(2, 9), 4]).lost(table.foe) == 4


def test_throws_for_the_better_and_for_the_worse_cancel():
    table = Built(ARCHER).with_quirk("herd").with_boons("stock_still")
    table.on("1..a", hazard("black_bear"))
    assert table.offer("shoot").odds.chance == 10 / 18


def test_damage_against_one_hazard_is_shown_and_named_before_the_blow():
    table = Built().with_quirk("gravedigger").on("a1b", hazard("zombie"), dummy())
    dead, living = (table.say(table.offer("strike", target=one).detail) for one in table.hazards)
    assert dead == "Short sword (Gravedigger): damage 4–9"
    assert living == "Short sword: damage 1–6"
    assert table.do("strike", [*HIT, 1], target=table.foe).lost(table.foe) == 1 + 3


def test_a_weapons_property_counts_only_for_that_weapon():
    table = Built(hero("elf", "short_sword", "short_bow", supplies={"short_arrow": 9})).with_find("long_arm")
    table.on("1..a", dummy())
    assert table.reasons("strike") == {"Short sword that grows": 2}
    assert table.reasons("shoot") == {}


def test_a_find_does_nothing_until_it_is_in_use():
    table = Built(hero("elf", "leather")).with_find("hare_fur")
    assert tactic_of(table.world, table.hero).pace == 5 + 2
    assert tactic_of(table.do("unequip").world, table.hero).pace == 5


def test_the_odds_of_a_lone_blow_go_by_the_tile_that_it_is_struck_from():
    table = Built(hero("elf", "short_sword"), hero()).with_quirk("lone_wolf").on("21...a", dummy())
    assert table.reasons("strike") == {"Lone Wolf": 3}
    assert table.do("strike", MISS).needs() == [9 - 3]


def test_a_boon_of_the_party_counts_for_every_hero_and_an_own_one_for_its_holder():
    table = Built(hero(), hero())
    table.with_boons("early_bird", "nightingale", who=table.heroes[1]).on("1a. ..2", dummy())
    assert table.reasons("strike")["The Early Bird"] == 3
    assert "The Robber's Whistle" not in table.reasons("shove")


def test_the_wrath_is_counted_in_the_risk_and_named_in_the_intent():
    table = Built(hero(rp=5)).with_seals("toll_fort").on("1a", foe())
    added = {table.say(one.reason): one.amount for one in table.intent().modifiers}
    assert added == {"The Mage Frowns": 4, "The Mage Frowns: damage +3": 0}
    assert table.risk().chance == (10 + 4) / 18
    assert table.end_round(main(5)).session.outcome == "lost"


@pytest.mark.parametrize(
    ("seals", "wrath"),
    [((), []), (("toll_fort", "old_mill", "fair_town"), ["frown"]), (("bone_abbey", "toll_fort"), ["stamp"])],
)
def test_the_wrath_goes_by_the_hardest_seal_and_not_by_their_count(seals, wrath):
    assert [one.id for one in Built().with_seals(*seals).view().burdens] == wrath
    assert Built(boons="off", curse="0").with_seals(*seals).view().burdens == []


def test_a_second_throw_for_a_special_attack_is_counted_in_the_risk():
    table = Built().with_boons("unspent_penny").on("1a", foe(specials=[("petrification", 10, 10)]))
    assert table.risk().chance == pytest.approx(10 / 18 * (9 / 18) ** 2 * 9 / 18)


def test_a_ward_saves_before_a_spell_is_spent():
    table = Built(hero(spells=["ward_poison"])).with_quirk("tin_belly")
    table.on("1a", foe(specials=[("poison", 1, 18)])).end_round([*HIT, *main(18)])
    assert table.say(table.told("news.warded")[0].args["ward"]) == "Tin Belly"
    assert table.uses("ward_poison") == 5


def test_quarter_turns_only_a_hazard_that_has_lost_half():
    table = Built(hero(level=2)).with_boons("bowed_head").on("1a", dummy())
    assert not table.can("turn")
    assert table.wound(table.foe, 50).offer("turn").odds.need == 12 - 2


def test_the_fearless_can_be_made_to_flee():
    table = Built().with_boons("stone_weeps").on("1a", dummy(rp=10))
    assert table.do("strike", [*HIT, 5, *main(12)]).told("news.flees")


def test_a_party_that_strikes_first_prevails_over_the_curse():
    assert Built(curse="7").on("1a", dummy(), first=None).told("news.hazards_first_by")
    assert Built(curse="7").with_boons("early_bird").on("1a", dummy(), first=None).told("news.party_first_by")


def test_figures_are_changed_once_for_the_party():
    table = Built(hero(), hero(), curse="4").with_quirk("skinflint")
    assert figure(table.world, "temple_price", 100) == 100 * 2 * 3
    assert figure(table.world, "price", 150) == 120


def test_a_curse_brings_those_before_it_and_needs_no_boons():
    assert [one.id for one in Built(boons="off", curse="2").view().burdens] == ["lean_years", "early_dusk"]


def test_a_shove_carries_farther_and_a_crash_costs_more():
    table = Built().with_boons("thrice_nine").on("1a...#", dummy())
    assert table.do("shove", [*HIT, 1]).at(table.foe) == (4, 0)
    assert table.lost(table.foe) == 1 + 6
