"""Section 4, step 6: special attacks, luck rolls and wards."""

import pytest
from tabletop import HIT, MISS, Tabletop, hazard, hero, main, rules

from game.rules.combat.content import Card
from game.rules.story.components import Chronicle

WOUNDING = ("poison", "paralysis", "acid", "fire", "gas")
DEADLY = ("petrification", "spell", "staff", "engulfing")
WARDS = {
    "ward_paralysis": {"paralysis"}, "ward_poison": {"poison"}, "ward_acid_gas": {"acid", "gas"}, "ward_fire": {"fire"},
    "ward_petrification": {"petrification"},
    "magic_27": {"acid", "gas", "fire"}, "magic_29": {"paralysis"}, "magic_30": {"poison"},
}  # fmt: skip


def bitten(victim, harm, dice, card="bandit"):
    """A blow of 1 RP lands, from a hazard whose special attack is at 14 with a luck roll of 10."""
    biter = hazard(card, blows=[(1, 1)], specials=[(harm, 14, 10)])
    return Tabletop(victim).fight(biter, first="hazards", dice=HIT + dice)


def test_a_special_attack_needs_a_hit_and_then_its_trigger():
    table = bitten(hero(), "poison", main(13))
    assert (len(table.rolls("special")), table.rolls("luck")) == (1, [])
    assert not table.do("wait", dice=MISS).rolls("special")


@pytest.mark.parametrize(
    ("victim", "need"), [(hero(), 10), (hero(wisdom=18), 6), (hero(wisdom=4), 12), (hero("mage", wisdom=13), 7)]
)
def test_a_luck_roll_is_easier_with_wisdom_and_for_a_mage(victim, need):
    assert bitten(victim, "poison", main(14, need)).rp() == 19
    assert bitten(victim, "poison", main(14, need - 1, 5)).rp() == 14


@pytest.mark.parametrize("harm", WOUNDING)
def test_poison_paralysis_and_breath_cost_1_to_18(harm):
    assert [bitten(hero(), harm, main(14, 1, cost)).rp() for cost in (1, 18)] == [18, 1]


@pytest.mark.parametrize("harm", DEADLY)
def test_petrification_spells_and_staffs_kill(harm):
    table = bitten(hero(rp=500), harm, main(14, 1))
    fate = "petrified" if harm == "petrification" else "dead"
    assert (table.session.outcome, table.sheet().status[0].id) == ("lost", f"status.{fate}")


@pytest.mark.parametrize("harm", DEADLY)
def test_the_chronicle_names_what_killed_outright(harm):
    (deed,) = bitten(hero(rp=500), harm, main(14, 1)).world.the(Chronicle).deeds
    assert deed.by == "bandit"


@pytest.mark.parametrize("ward", WARDS)
def test_a_ward_saves_from_its_harms_without_a_roll(ward):
    owner = hero(spells=[ward]) if ward.startswith("ward") else hero("elf", ward)
    assert {harm for harm in WOUNDING + DEADLY if not bitten(owner, harm, main(14)).rolls("luck")} == WARDS[ward]


def test_a_ward_spell_spends_a_use_and_a_thing_is_tried_first():
    table = bitten(hero(spells=["ward_poison"]), "poison", main(14))
    assert table.uses("ward_poison") == 4
    for _ in range(4):
        assert not table.do("wait", dice=HIT + main(14)).rolls("luck")
    assert table.do("wait", dice=HIT + main(14, 18)).rolls("luck")
    assert bitten(hero("elf", "magic_30", spells=["ward_poison"]), "poison", main(14)).uses("ward_poison") == 5


@pytest.mark.parametrize(
    ("kind", "card", "harm", "rolls"),
    [
        ("elf", "crab_spider", "poison", False),
        ("elf", "ghoul", "paralysis", False),
        ("elf", "skeleton", "paralysis", True),
        ("warrior", "ghoul", "paralysis", True),
    ],
)
def test_an_elf_is_immune_to_the_crab_spider_and_the_ghoul(kind, card, harm, rolls):
    assert harm in [special.harm for special in rules().content[Card][card].specials]
    assert bool(bitten(hero(kind), harm, main(14), card).rolls("luck")) == rolls


@pytest.mark.parametrize("card", ["white_dragon", "black_dragon", "red_dragon"])
def test_a_dragon_breathes_on_the_whole_party_three_times_at_most(card):
    (breath,) = rules().content[Card][card].specials
    assert breath.harm in ("acid", "fire", "gas")
    dragon = hazard(card, blows=[(1, 1)] * 5, specials=[(breath.harm, 1, 10, breath.times, breath.whole_party)])
    table = Tabletop(hero(), hero()).fight(dragon, first="hazards", dice=main(18) * (3 * 4 + 2))
    assert [roll.actor for roll in table.rolls("luck")] == table.heroes * 3


def test_a_hero_who_dies_with_a_luck_roll_pending_does_not_make_it():
    twice = hazard(blows=[(1, 1)], specials=[("spell", 1, 10, None, True), ("poison", 1, 10, None, True)])
    table = Tabletop(hero(), hero()).fight(twice, first="hazards", dice=main(18, 18, 18, 1, 18, 18))
    assert [roll.actor for roll in table.rolls("luck")] == [table.heroes[0], table.heroes[1], table.heroes[1]]
    assert table.offer("strike").command["hero"] == table.heroes[1]
