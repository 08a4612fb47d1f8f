"""Every ability of the cards comes into play on the field. Their numbers are tested with the card battle."""

import pytest
from drawn_field import CARDS, DrawnField, able, least
from tabletop import HIT, hero, main

SHOWN_BY = {
    "hits_at": "kran", "keen": "ogre", "hunts": "ogre", "ponderous": "kran", "swarms": "goblur", "emboldens": "gnum",
    "rages": "gnoll", "eludes": "invisible_one", "hurt_by": "stone_statue", "half_from": "hairy_man",
    "slain_by": "werewolf", "grazes": "kvant", "drains_xp": "rudra", "drains": "ful",
    "rusts": "ruster", "steals": "glok", "feeds": "strig", "regenerates": "troll", "grows_heads": "hydra",
    "calls": "shrieker", "bursts": "skull", "strikes_first": "pixie", "shoots": "centaur",
}  # fmt: skip
TESTED_APART = {"dozes", "nothing_from", "wary"}


def test_no_ability_is_left_out():
    assert {ability.key for card in CARDS.values() for ability in card.abilities} == {*SHOWN_BY, *TESTED_APART}


@pytest.mark.parametrize("key", SHOWN_BY)
def test_an_ability_acts_in_a_battle_on_the_field(key):
    party = [
        hero("warrior", "cuirass", "war_hammer", rp=500, coins=50, level=1),
        hero("dwarf", "cuirass", "silver_dagger", rp=500, coins=50, level=1),
        hero("elf", "cuirass", "short_bow", rp=500, coins=50, level=1, supplies={"short_arrow": 40}),
    ]
    pair = [able(SHOWN_BY[key], rp=25)] * 2
    top = DrawnField(*party).on("..1..a. 3.2..b. .......", *pair, first=None)
    told = bool(top.told(f"ability.{key}"))
    while top.battle and not told:
        top.do("auto", rounds=1, threshold=100) if top.can("auto") else top.do("wait")
        told = bool(top.told(f"ability.{key}"))
    assert told


def test_a_weapon_that_is_known_to_do_nothing_is_not_offered_but_the_ground_still_hurts():
    top = DrawnField(hero("elf", "short_sword"), hero()).on("21aO", able("iron_statue"))
    assert not top.can("strike")
    assert top.do("shove", [*HIT, 1]).lost(top.foe) == least("pit")


def test_a_wary_hazard_is_not_aimed_at_twice_with_one_spell():
    top = DrawnField(hero(spells=["lightning"])).on("1.a.b", *[able("black_mage", blows=())] * 2)
    assert not top.do("cast", HIT + main(1), target=top.foe).can("cast")
