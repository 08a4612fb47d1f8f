"""The example mods `bleeding`, `named_weapons` and `panic`, and the bullies of `patrols`."""

import pytest
from drawn_field import DrawnField, able
from tabletop import HIT, MISS, hazard, hero, main

from game import Item, add_item, items_of, name_of, position_of, wound
from game.rules.combat.blows.hit_and_damage import hit_check
from scripts.reference import HOOKS


def table_with(mod, *heroes):
    return DrawnField(*heroes, mods=(mod,), battles="cards")


def said(table, words):
    return table.session.rules.catalogue.render(words, "en")


def sword_dealing(rp):
    """The faces of a hit with a short sword, whose damage is a d6."""
    return [*HIT, rp]


def strike_on_cards(mod, rp, *hazards):
    table = table_with(mod, hero("elf", "short_sword"))
    return table.fight(*hazards).do("strike", sword_dealing(rp), target=table.hazards[0])


@pytest.mark.parametrize(("rp", "kinds", "lost"), [(4, (), 4 + 3), (3, (), 3), (4, ("undead",), 4)])
def test_a_heavy_blow_bleeds_the_living_for_three_rounds(rp, kinds, lost):
    table = strike_on_cards("bleeding", rp, hazard(kinds=kinds))
    for _ in range(4):
        table.do("wait")
    assert table.rp(table.hazards[0]) == 100 - lost
    assert table.view().battle.hazards[0].badges == []


def test_bleeding_is_a_status_with_an_icon_on_a_card_and_on_a_hero():
    table = table_with("bleeding", hero("elf", "short_sword")).fight(hazard(blows=[(4, 4)]))
    table.do("strike", [*sword_dealing(4), *HIT])
    for fighter in (table.view().battle.hazards[0], table.sheet()):
        (badge,) = fighter.badges
        assert (said(table, badge.name), badge.look.ids, fighter.status) == (
            "Bleeding for 2",
            ("bleeding",),
            [badge.name],
        )


def test_a_battle_that_the_end_of_a_round_wins_has_no_further_round():
    table = strike_on_cards("bleeding", 4, hazard(rp=5))
    assert (table.battle, table.told("news.round"), table.xp()) == (None, [], 60)
    assert len(table.told("bleeding.bleeds")) == 1


def test_the_third_kill_names_the_weapon_and_the_name_counts_in_the_odds_and_the_damage():
    table = table_with("named_weapons", hero("elf", "short_sword", "dagger")).fight(*[hazard(rp=1, xp=0)] * 4)
    sword = table.item("short_sword")
    for victim in table.hazards[:3]:
        assert said(table, name_of(table.world, sword)) == "Short sword"
        table.do("strike", sword_dealing(1), target=victim)
    title = said(table, name_of(table.world, sword)).removeprefix("Short sword ")
    offer = table.offer("strike")
    assert [(said(table, one.reason), one.amount) for one in offer.odds.modifiers] == [(title, 1)]
    assert (title in said(table, offer.detail), table.sheet().damage) == (True, (2, 7))
    assert [said(table, row.value) for row in table.view().panels[0].rows] == ["3 felled"]


def test_an_item_like_a_dagger_has_its_numbers_and_its_users_and_is_heard_of_when_gained():
    table = table_with("named_weapons", hero("mage"), hero("mage", "dagger"))
    table.arrange(lambda world: add_item(world, table.hero, "heirloom"))
    (item,) = items_of(table.world, table.hero, in_use=True)
    assert table.world.get(item, Item).kind == "heirloom"
    assert said(table, name_of(table.world, item)) == "Old dagger “Grandfather”"
    assert table.sheet().damage == tuple(rp + 1 for rp in table.sheet(1).damage)
    assert table.do("pass", item=item).told("named_weapons.passes")


@pytest.mark.parametrize(("roll", "standing"), [(10, [False, False, False, True]), (9, [False, True, True, True])])
def test_in_a_panic_the_steadiest_rolls_for_all_with_two_for_each_loss(roll, standing):
    table = table_with("panic", hero("elf", "short_sword"))
    table.fight(hazard(rp=1), hazard(morale=5), hazard(morale=12), hazard(morale=None))
    table.do("strike", [*sword_dealing(1), *main(roll)], target=table.hazards[0])
    assert table.standing() == standing


def test_panic_leaves_neither_the_printed_roll_nor_turning():
    table = table_with("panic", hero("kron", "war_hammer")).fight(hazard(rp=2, morale=1, kinds=("undead",), ac=9))
    table.arrange(lambda world: wound(world, table.hazards[0], 2))
    assert (table.rolls("morale"), table.offers("turn")) == ([], [])
    assert table.do("auto").rolls("hit")


def bully():
    return hazard("bandit", blows=[(2, 2)])


@pytest.mark.parametrize("luck", range(4))
def test_a_bully_goes_for_the_weakest_whatever_the_lot(luck):
    table = DrawnField(hero(), hero(rp=5), hero(), mods=("patrols",), luck=luck).on("1.. 2.a 3..", bully())
    assert table.intent().targets == (table.heroes[1],)
    assert table.end_round(MISS).struck() == [table.heroes[1]]


def test_a_hurt_bully_sometimes_runs_to_its_corner_and_the_intent_shows_it():
    kinds = set()
    for luck in range(8):
        table = DrawnField(mods=("patrols",), luck=luck).on("1...a", bully())
        table.wound(table.foe, 50)
        kinds.add(kind := table.end_round(MISS).intent().kind)
        if kind == "advance":
            assert (table.intent().way[-1], table.risk().loss) == ((4, 0), 0)
            assert (table.end_round().struck(), position_of(table.world, table.foe).x) == ([], 4)
    assert kinds == {"advance", "strike"}


@pytest.mark.parametrize(("card", "harder"), [("bandit", -1), ("shadow", 0)])
def test_a_bonus_to_armour_is_named_in_the_odds_unless_the_hazard_hits_whatever_the_armour(card, harder):
    table = DrawnField(mods=(HOOKS.parent,), battles="cards").fight(able(card))
    before = hit_check(table.world, table.hazards[0], table.hero, "melee").final_need
    dazed = next(kind for kind in table.world.layouts if kind.__name__ == "Dazed")
    table.arrange(lambda world: world.set(table.hero, dazed()))
    check = hit_check(table.world, table.hazards[0], table.hero, "melee")
    assert (check.final_need, [said(table, one.reason) for one in check.modifiers]) == (
        before + harder,
        ["Dazed"] * -harder,
    )
