"""Section 6: all 25 bottles and 18 magic things. The three wards among them are in test_luck.py."""

import pytest
from tabletop import HIT, SCORES, Tabletop, hazard, hero, rules

from game.rules.items.content import Goods

QUALITY_BOTTLES = {
    11: ("strength", -3), 12: ("strength", -2), 17: ("strength", 3), 18: ("strength", 2),
    13: ("dexterity", 3), 14: ("dexterity", 2), 15: ("dexterity", -2), 16: ("dexterity", -3),
    19: ("wisdom", -3), 20: ("wisdom", 3), 21: ("bravery", 5), 23: ("bravery", -4),
    22: ("constitution", 3), 24: ("constitution", -2),
}  # fmt: skip


def holding(number, **numbers):
    return Tabletop(hero("elf", f"bottle_{number}", **numbers), hero())


def test_there_are_25_bottles_and_18_magic_things():
    kinds = [kind for kind in rules().content[Goods] if kind.startswith(("bottle_", "magic_"))]
    assert kinds == [f"bottle_{n}" for n in range(1, 26)] + [f"magic_{n}" for n in range(26, 44)]


@pytest.mark.parametrize("number", range(1, 26))
def test_nothing_in_the_view_tells_one_unnamed_bottle_from_another(number):
    assert holding(number).view() == holding(number % 25 + 1).view()


def test_bottle_1_is_invisibility_for_one_battle():
    table = holding(1).do("drink").fight(hazard())
    assert (table.sheet().ac, table.do("flee", dice=[1]).do("flee", dice=[1]).sheet().ac) == (3, 8)


@pytest.mark.parametrize(
    ("number", "dice", "change"),
    [(2, [], -1), (3, [], -2), (4, [], -3), (5, [], 1), (6, [], 2), (7, [], 3), (8, [], 10), (9, [], -10)]
    + [(10, [face], rp) for face, rp in ((1, 1.5), (2, 2.5), (3, 3.5))],
)
def test_bottles_that_harm_and_heal(number, dice, change):
    table = holding(number)
    table.wound(table.hero, 10).do("drink", dice=dice)
    assert (table.rp(), table.sheet().fallen, table.sheet().items) == (10 + change, number == 9, [])


def test_healing_stops_at_the_maximum():
    table = holding(7)
    assert table.wound(table.hero, 19.5).do("drink").rp() == 20


@pytest.mark.parametrize("number", QUALITY_BOTTLES)
def test_bottles_change_a_quality_for_good_within_3_to_18(number):
    quality, change = QUALITY_BOTTLES[number]
    sheet = holding(number).do("drink").scene("night").sheet()
    assert {one.id: one.score for one in sheet.qualities} == dict.fromkeys(SCORES, 10) | {quality: 10 + change}
    assert sheet.max_rp == 20 + {22: 1, 24: -1}.get(number, 0)
    sheet = holding(number, **{quality: 17 if change > 0 else 4}).do("drink").sheet()
    assert sheet.qualities[SCORES.index(quality)].score == (18 if change > 0 else 3)


@pytest.mark.parametrize(
    ("number", "score", "rp", "most", "left"),
    [(22, 9, 20, 20, 20), (22, 15, 20, 22, 20), (22, 18, 20, 20, 20), (24, 18, 20, 19, 19), (24, 5, 1.5, 1, 1)],
)
def test_maximum_rp_change_by_as_much_as_the_constitution_modifier(number, score, rp, most, left):
    table = holding(number, constitution=score, rp=rp).do("drink")
    assert (table.sheet().max_rp, table.rp(), table.sheet().fallen) == (most, left, False)
    assert len(table.told("news.maximum_rp")) == (most != rp)


def test_bottle_25_gives_xp_up_to_the_next_level():
    table = holding(25, level=1).award(123).do("drink")
    assert (table.xp(), table.sheet().level) == (4000, 2)


def test_a_hero_dies_of_a_bottle_in_a_shop_and_the_others_go_on():
    table = holding(9, coins=40).scene("outpost").do("drink")
    assert (table.prompt, table.sheet(1).is_leader, table.sheet(1).coins) == ("shopping", True, 40)
    assert {offer.command["hero"] for offer in table.offers("buy")} == {table.heroes[1]}


def test_the_last_hero_dies_of_a_bottle_and_the_game_is_lost():
    assert Tabletop(hero("elf", "bottle_9")).scene("outpost").do("drink").session.outcome == "lost"


@pytest.mark.parametrize("thing", ["magic_26", "magic_28"])
def test_the_ring_and_the_boots_get_the_party_away_once_a_day(thing):
    table = Tabletop(hero("elf", thing), hero()).fight(hazard(flight=())).do("use")
    assert table.prompt == "travelling"
    assert not table.fight(hazard()).can("use")
    table.do("flee", dice=[1]).do("flee", dice=[1]).scene("night")
    assert table.fight(hazard()).can("use")


@pytest.mark.parametrize(
    ("sword", "to_hit", "low", "high"), [("magic_31", 2, 3, 8), ("magic_32", 1, 5, 10), ("magic_33", 1, 8, 13)]
)
def test_magic_swords(sword, to_hit, low, high):
    table = Tabletop(hero("warrior", sword)).fight(hazard(ac=8))
    assert table.offer("strike").odds.need == 9 - 1 - to_hit
    assert [table.do("strike", dice=[*HIT, face]).rolls("damage")[0].total for face in (1, 6)] == [low, high]


@pytest.mark.parametrize(
    ("bow", "shot", "to_hit", "least", "shots"),
    [("magic_34", "bolt", 2, 2 + 1, 2), ("magic_35", "short_arrow", 1, 1 + 2, 2), ("magic_36", "long_arrow", 3, 2, 3)],
)
def test_magic_bows(bow, shot, to_hit, least, shots):
    table = Tabletop(hero("elf", bow, supplies={shot: shots + 1})).fight(hazard(ac=8))
    table.do("shoot", dice=[*HIT, 1] * shots)
    assert [roll.need for roll in table.rolls("hit")] == [9 - to_hit] * shots
    assert table.rp(table.hazards[0]) == 100 - least * shots
    assert len(table.do("shoot").rolls("hit")) == 1


@pytest.mark.parametrize(
    ("number", "ac"), [(37, 8 - 2), (43, 8 - 1), (38, 7 - 2), (39, 6 - 3), (40, 5 - 3), (41, 2), (42, 1)]
)
def test_magic_armour(number, ac):
    assert Tabletop(hero("elf", f"magic_{number}")).sheet().ac == ac


@pytest.mark.parametrize(
    ("kind", "numbers"),
    [
        ("mage", {38, 43}),
        ("kron", {31, 35, *range(37, 44)}),
        ("dwarf", {31, 34, 35, *range(37, 44)}),
        ("elf", set(range(31, 44)) - {33}),
    ],
)
def test_a_class_may_use_a_magic_thing_if_it_may_use_the_plain_one(kind, numbers):
    assert {n for n in range(31, 44) if Tabletop(hero(kind, f"magic_{n}")).sheet().items[0].worn} == numbers
