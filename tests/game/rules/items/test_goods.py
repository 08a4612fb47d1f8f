"""Section 3: what things cost, who may use them and what they do."""

import pytest
from tabletop import HIT, MISS, Tabletop, hazard, hero, main

from game.rules.items.content import Goods

ARMOUR = {
    "plate": (150, 2), "cuirass": (80, 3), "silver_mail": (50, 4), "iron_mail": (40, 5), "silvered_leather": (30, 6),
    "leather": (20, 7), "shield": (15, 7),
}  # fmt: skip
MELEE = {
    "two_handed_sword": (35, 4, 9), "long_sword": (20, 2, 7), "short_sword": (15, 1, 6), "gold_dagger": (30, 1, 5),
    "silver_dagger": (60, 1, 6), "dagger": (3, 1, 3), "halberd": (25, 3, 8), "spear": (7, 2, 4),
    "war_hammer": (6, 1, 3), "battle_axe": (30, 1, 9), "stone": (0, 0, 1),
}  # fmt: skip
MISSILES = [
    ("long_bow", 40, "long_arrow", 1, 2, 7),
    ("short_bow", 25, "short_arrow", 1, 1, 6),
    ("crossbow", 20, "bolt", 1, 2, 4),
    ("sling", 15, "sling_stone", 0, 1, 3),
    ("sling", 15, "sling_shot", 1, 1, 5),
    ("dart", 1, "dart", 1, 1, 3),
    ("throwing_axe", 5, "throwing_axe", 5, 2, 4),
]
THINGS = {
    "sack": 1, "large_sack": 2, "cart": 100, "mule": 25, "horse": 50, "warhorse": 200, "wine": 3, "adviser": 1000,
    "drink_tester": 200, "stake": 2, "keys": 5, "holy_water": 25, "aconite": 50, "catapult": 250, "catapult_ball": 20,
}  # fmt: skip
GEAR = {*ARMOUR, *MELEE, *(row[0] for row in MISSILES), "catapult"}
TWO_HANDED = {"two_handed_sword", "halberd"}
# The faces that give the most of a range, by the number of values in it.
BEST_FACES = {2: [6], 3: [3], 5: [5], 6: [6], 9: [3, 3]}


def bought(*items, kind="warrior"):
    table = Tabletop(hero(kind, coins=2000)).scene("outpost")
    for item in items:
        table.do("buy", item=item, count=1)
    return table.do("done")


def least_and_most(table, do, low, high):
    best = BEST_FACES[high - low + 1]
    dealt = []
    for faces in ([1] * len(best), best):
        before = table.rp(table.hazards[0])
        dealt.append(before - table.do(do, dice=HIT + faces).rp(table.hazards[0]))
    return dealt


@pytest.mark.parametrize("item", ARMOUR)
def test_armour(item):
    table = bought(item)
    assert (2000 - table.coins(), table.sheet().ac) == ARMOUR[item]


@pytest.mark.parametrize("item", MELEE)
def test_melee_weapons(item):
    price, low, high = MELEE[item]
    table = bought(item).fight(hazard())
    assert (2000 - table.coins(), least_and_most(table, "strike", low, high)) == (price, [low, high])


def test_bare_hands_deal_what_a_stone_does():
    assert least_and_most(Tabletop(hero()).fight(hazard()), "strike", 0, 1) == [0, 1]


@pytest.mark.parametrize(("weapon", "price", "shot", "shot_price", "low", "high"), MISSILES)
def test_missile_weapons_spend_their_ammunition(weapon, price, shot, shot_price, low, high):
    shots = 2 if weapon == shot else 3
    table = bought(weapon, *[shot] * shots).fight(hazard())
    assert 2000 - table.coins() == price + shots * shot_price
    assert least_and_most(table, "shoot", low, high) == [low, high]
    assert table.count(shot) == 1
    assert not table.do("shoot", dice=MISS).can("shoot")


@pytest.mark.parametrize("item", THINGS)
def test_prices_of_things(item):
    table = bought(item)
    assert (2000 - table.coins(), table.count(item)) == (THINGS[item], 1)


def test_the_outpost_sells_section_3_and_nothing_else():
    wares = {offer.command["item"] for offer in Tabletop(hero()).scene("outpost").offers("buy")}
    assert wares == GEAR | {row[2] for row in MISSILES} | THINGS.keys()


@pytest.mark.parametrize(
    ("kind", "allowed"),
    [
        ("warrior", GEAR),
        ("elf", GEAR - {"plate"} - TWO_HANDED),
        ("mage", {"leather", "dagger", "gold_dagger", "silver_dagger"}),
        ("kron", ARMOUR.keys() - {"plate"} | {"short_sword", "short_bow", "stone"}),
        ("dwarf", GEAR - {"plate", "long_sword", "long_bow"} - TWO_HANDED),
    ],
)
def test_a_class_buys_and_wears_only_what_it_may_use(kind, allowed):
    shop = Tabletop(hero(kind, coins=2000)).scene("outpost")
    assert {offer.command["item"] for offer in shop.offers("buy") if not offer.barred} & GEAR == allowed
    laden = Tabletop(hero(kind, supplies=dict.fromkeys(sorted(GEAR), 1)))
    wearable = {offer.command["item"] for offer in laden.offers("equip") if not offer.barred}
    assert {item.kind for item in laden.sheet().items if item.worn or item.id in wearable} == allowed


def test_a_dwarf_pays_5_more_for_armour_but_not_for_a_shield():
    assert 2000 - bought("cuirass", "shield", kind="dwarf").coins() == 85 + 15


def test_ac_is_the_armours_improved_by_shield_dexterity_and_class():
    assert Tabletop(hero("dwarf", "cuirass", "shield", dexterity=18)).sheet().ac == 3 - 1 - 3 - 1
    assert Tabletop(hero(dexterity=3)).sheet().ac == 8 + 3


@pytest.mark.parametrize("weapon", sorted(TWO_HANDED))
def test_no_shield_with_a_two_handed_weapon(weapon):
    table = bought(weapon, "shield")
    assert (table.sheet().ac, table.sheet().damage) == (8, MELEE[weapon][1:])
    table.do("equip", item=table.item("shield"))
    assert (table.sheet().ac, table.sheet().damage) == (7, (0, 1))


def test_a_bow_allows_a_shield():
    table = bought("long_bow", "long_arrow", "shield").fight(hazard())
    assert table.sheet().ac == 7
    assert table.can("shoot")


@pytest.mark.parametrize(
    ("items", "holds"),
    [
        ((), 0),
        (("sack",), 200),
        (("large_sack", "sack"), 600),
        (("mule",), 1500),
        (("horse",), 1700),
        (("warhorse",), 1700),
        (("cart",), 0),
        (("cart", "mule"), 6000 + 1500),
    ],
)
def test_capacity(items, holds):
    assert Tabletop(hero("elf", *items)).sheet().capacity == 100 + holds


@pytest.mark.parametrize(
    ("animal", "low", "high", "top_face", "ac"), [("mule", 5, 7, 3, 8), ("horse", 4, 9, 6, 8), ("warhorse", 4, 9, 6, 5)]
)
def test_an_animals_rp_are_rolled_when_it_is_bought(animal, low, high, top_face, ac):
    for face, rp in ((1, low), (top_face, high)):
        table = Tabletop(hero(coins=200)).scene("outpost").do("buy", item=animal, dice=[face])
        assert (table.rp(table.item(animal)), table.world.content[Goods][animal].ac) == (rp, ac)


def test_at_most_two_sacks_and_one_animal_bought_or_passed():
    table = Tabletop(hero("elf", "sack", "large_sack", "mule", coins=500), hero("elf", "sack", "horse"))
    assert not any(table.can("pass", item=table.item(kind, table.heroes[1])) for kind in ("sack", "horse"))
    table.scene("outpost")
    assert not any(table.can("buy", hero=table.hero, item=kind) for kind in ("sack", "large_sack", "mule", "warhorse"))


def test_a_warhorse_strikes_for_1_to_18_has_ac_5_and_earns_for_its_owner():
    table = Tabletop(hero("elf", "warhorse")).fight(hazard(rp=19))
    assert table.view().battle.allies[0].ac == 5
    assert table.do("wait", dice=HIT + main(18)).rp(table.hazards[0]) == 1
    assert table.do("wait", dice=HIT + main(1)).xp() == 60


def test_a_dead_warhorse_is_lost():
    table = Tabletop(hero("elf", "warhorse", "long_sword")).fight(hazard(rp=1))
    table.fell(table.item("warhorse")).do("strike", dice=HIT)
    assert table.item("warhorse") is None


def test_mules_do_not_fight_and_all_animals_wait_at_the_first_roof():
    assert not Tabletop(hero("elf", "mule")).fight(hazard()).battle.allies
    inside = Tabletop(hero("elf", "warhorse", "cart", "sack")).enter()
    assert inside.sheet().capacity == 300
    assert not inside.fight(hazard()).battle.allies


def test_the_catapult_deals_1_to_18_to_1_to_6_hazards():
    table = Tabletop(hero("elf", "catapult", "catapult_ball", "cart", "mule")).fight(*[hazard()] * 7)
    table.do("shoot", dice=[3, *HIT, *main(1), *MISS, *HIT, *main(18)])
    assert [table.rp(one) for one in table.hazards] == [99, 100, 82, 100, 100, 100, 100]
    assert (table.rolls("victims")[0].sides, table.count("catapult_ball")) == ((6,), 0)


def test_the_catapult_needs_a_drawn_cart_and_the_open_sky():
    gear = ("catapult", "catapult_ball", "cart")
    assert not Tabletop(hero("elf", *gear)).fight(hazard()).can("shoot")
    assert not Tabletop(hero("elf", *gear, "mule")).enter().fight(hazard()).can("shoot")


@pytest.mark.parametrize("card", ["vulin", "necrophage"])
def test_a_stake_destroys_a_vampire_on_8(card):
    table = Tabletop(hero(supplies={"stake": 2})).fight(hazard("ghoul"), hazard(card))
    assert [offer.command["target"] for offer in table.offers("use")] == [table.hazards[1]]
    assert table.do("use", dice=main(7)).standing() == [True, True]
    assert table.do("use", dice=main(8)).standing() == [True, False]
    assert (table.xp(), table.battle.round) == (60, 3)


@pytest.mark.parametrize(
    ("item", "card", "other"), [("holy_water", "werewolf", "ghoul"), ("aconite", "ghoul", "werewolf")]
)
def test_holy_things_drive_off_one_of_their_kind_with_no_roll_and_no_xp(item, card, other):
    table = Tabletop(hero("elf", item)).fight(hazard(other), hazard(card), hazard(card))
    assert [offer.command["target"] for offer in table.offers("use")] == list(table.hazards[1:])
    table.do("use")
    assert (table.standing(), table.xp(), table.count(item), table.battle.round) == ([True, False, True], 0, 0, 2)
    assert not any(line.roll for line in table.news)


def test_wine_heals_only_from_a_horn():
    assert not (table := Tabletop(hero("elf", "wine"))).wound(table.hero, 1).can("use")
    table = Tabletop(hero("elf", "wine", "horn"))
    table.wound(table.hero, 1).do("use")
    assert (table.rp(), table.count("wine"), table.count("horn")) == (20, 0, 0)


@pytest.mark.parametrize("card", ["hornbird", "jaw"])
def test_a_horn_comes_from_the_hazard_that_grew_it(card):
    assert Tabletop(hero("elf", "long_sword")).fight(hazard(card, rp=1)).do("strike", dice=HIT).count("horn") == 1


def is_one_in_six(lies):
    """Within three standard deviations."""
    return abs(sum(lies) - len(lies) / 6) < 3 * (len(lies) * 5 / 36) ** 0.5


@pytest.mark.parametrize(("do", "owner"), [("use", hero("elf", "drink_tester")), ("cast", hero(spells=["identify"]))])
def test_naming_a_bottle_lies_one_time_in_six_and_never_wears_out(do, owner):
    said = []
    for seed in range(12):
        table = Tabletop(owner, hero(supplies={"bottle_9": 25}), seed=str(seed))
        assert {item.kind for item in table.sheet(1).items} == {None}
        for command in [offer.command for offer in table.offers(do)]:
            table.session.apply(command, "player")
        said += [item.kind for item in table.sheet(1).items]
        assert not table.can(do)
    assert None not in said
    assert is_one_in_six([kind != "bottle_9" for kind in said])


def test_the_adviser_lies_one_time_in_six_and_sticks_to_it():
    lies = []
    for seed in range(12):
        table = Tabletop(hero("elf", "adviser", supplies={"bottle_9": 25}), seed=str(seed))
        for command in [offer.command for offer in table.offers("ask")]:
            answers = {table.session.apply(command, "player")[0].text.id for _ in range(2)}
            assert len(answers) == 1
            lies.append(answers == {"news.adviser_no"})
    assert len(lies) == 300
    assert is_one_in_six(lies)


def test_the_adviser_mostly_knows_what_is_behind_a_door():
    warnings = 0
    for seed in range(12):
        table = Tabletop(hero("elf", "adviser"), seed=str(seed)).enter()
        doors = [offer.command for offer in table.offers("ask") if offer.label.id == "ask.hazards"]
        assert len(doors) == 4
        warnings += bool(table.do(**doors[-1]).told("news.adviser_yes"))
    assert warnings > 6


def test_things_and_coins_pass_between_heroes():
    table = Tabletop(hero("elf", "cuirass", supplies={"bolt": 10}, coins=30), hero("mage"))
    mage = table.heroes[1]
    table.do("pass", item=table.item("bolt"), count=4).do("pass", item=table.item("cuirass")).do("pass_coins", amount=7)
    assert (table.count("bolt"), table.count("bolt", mage), table.count("cuirass", mage)) == (6, 4, 1)
    assert [(sheet.coins, sheet.ac) for sheet in table.view().party] == [(23, 8), (7, 8)]
