"""Shopping for several heroes at once, and who gets what is found."""

from game.rules.items.inventory import add_item
from game.rules.items.loot import give_to_party
from game.rules.items.outfitting import KEPT_FOR_AN_INN, SHOTS_WANTED
from tests.tabletop import Tabletop, hero


def worn(table, number):
    return {item.kind for item in table.sheet(number).items if item.worn}


def held(table, number):
    return {item.kind: item.count for item in table.sheet(number).items}


def test_one_command_arms_everybody_for_the_price_that_it_names_and_then_has_nothing_to_buy():
    table = Tabletop(hero("warrior", coins=500), hero("elf"), hero("mage")).scene("outpost")
    price = table.offer("outfit").label.args["n"]
    table.do("outfit")
    assert worn(table, 0) == {"cuirass", "long_sword", "shield", "crossbow"}
    assert (worn(table, 2), held(table, 1)["long_arrow"]) == ({"leather", "gold_dagger"}, SHOTS_WANTED)
    assert (table.coins(), table.can("outfit")) == (500 - price, False)


def test_a_poor_party_all_get_something_and_keep_the_price_of_a_night():
    table = Tabletop(hero("warrior", coins=110), hero("dwarf")).scene("outpost").do("outfit")
    assert all(len(worn(table, number)) >= 2 for number in (0, 1))
    assert table.coins() >= KEPT_FOR_AN_INN


def test_it_puts_better_things_into_use_tops_up_shot_and_buys_nothing_worse():
    elf = hero("elf", "leather", "long_bow", coins=500, supplies={"long_arrow": 3})
    table = Tabletop(elf, hero("warrior", "plate", "two_handed_sword")).scene("outpost").do("outfit")
    assert ("cuirass" in worn(table, 0), held(table, 0)["long_arrow"]) == (True, SHOTS_WANTED)
    assert {"plate", "two_handed_sword"} <= worn(table, 1)
    assert {"cuirass", "shield", "long_sword"}.isdisjoint(held(table, 1))


def test_each_player_outfits_their_own_heroes_with_their_own_coins():
    table = Tabletop(hero("warrior", coins=300), hero("dwarf", coins=300), players="2").scene("outpost").do("outfit")
    assert (bool(worn(table, 0)), worn(table, 1), table.sheet(1).coins) == (True, set(), 300)


def test_buying_for_all_passes_over_those_who_have_as_good_or_may_not_use_it():
    table = Tabletop(hero("warrior", coins=100), hero("elf", "shield"), hero("mage"), hero("dwarf")).scene("outpost")
    each = table.offer("buy", hero=table.hero, item="shield").label.args["price"]
    assert table.offer("buy_for_all", item="shield").label.args["price"] == 2 * each
    table.do("buy_for_all", item="shield")
    assert [held(table, number).get("shield") for number in range(4)] == [1, 1, None, 1]
    assert (table.coins(), table.can("buy_for_all", item="shield")) == (100 - 2 * each, False)


def test_a_purchase_is_tagged_with_what_it_is_to_its_buyer():
    table = Tabletop(hero("elf", "iron_mail", "large_sack", coins=100)).scene("outpost")
    wanted = {"cuirass": "better", "iron_mail": "same", "leather": "worse", "shield": "new", "large_sack": "held"}
    assert {kind: table.offer("buy", item=kind).tags[0] for kind in wanted} == wanted


def test_a_find_goes_to_whoever_gains_by_it_and_bottles_go_round():
    table = Tabletop(hero("warrior", "cuirass"), hero("dwarf", "leather"), hero("mage", "leather"))
    table.arrange(lambda world: give_to_party(world, "iron_mail"))
    assert "iron_mail" in held(table, 1)
    for _ in range(5):
        table.arrange(lambda world: give_to_party(world, "bottle_1"))
    assert [len(table.sheet(number).items) for number in range(3)] == [3, 3, 3]


def test_a_better_thing_is_offered_to_whoever_can_use_it():
    table = Tabletop(hero("mage"), hero("warrior", "leather"), hero("dwarf", "cuirass"))
    assert not table.offers("share_out")
    table.arrange(lambda world: add_item(world, table.hero, "iron_mail")).do("share_out")
    assert ("iron_mail" in worn(table, 1), "cuirass" in worn(table, 2), held(table, 0)) == (True, True, {})
    assert "leather" in worn(table.do("share_out"), 0)
    assert not table.offers("share_out")


def test_shot_is_handed_to_whoever_has_the_bow():
    table = Tabletop(hero("mage", supplies={"long_arrow": 7}), hero("elf", "long_bow")).do("share_out")
    assert (held(table, 0), held(table, 1)["long_arrow"]) == ({}, 7)
