"""Sections 6, 7 and 10: shops, games, inns and the temple."""

import pytest
from tabletop import Tabletop, hero

from engine import IllegalCommand
from game.rules.land.components import Calendar


def test_heroes_pool_their_coins_and_cannot_overspend():
    table = Tabletop(hero(coins=50), hero(coins=40)).scene("outpost")
    table.do("buy", hero=table.hero, item="cuirass")
    assert [sheet.coins for sheet in table.view().party] == [0, 10]
    assert table.offer("buy", item="shield").barred.args == {"n": 5}


def test_the_first_row_of_a_shop_or_a_chest_is_not_the_way_out():
    for table, first in (
        (Tabletop(hero()).scene("outpost"), "outfit"),
        (Tabletop(hero()).enter().walk_up_to("box"), "open_chest"),
    ):
        assert table.view().prompt.choices[0].command["do"] == first


def test_shops_buy_at_half_price_rounded_down():
    table = Tabletop(hero("elf", "shield", supplies={"bolt": 5})).scene("outpost")
    assert table.do("sell", item=table.item("shield")).coins() == 7
    assert (table.do("sell", item=table.item("bolt"), count=3).coins(), table.count("bolt")) == (8, 2)


def test_no_purchase_can_be_sold_at_a_profit():
    table = Tabletop(hero("warrior", coins=100_000)).scene("trurl")
    for kind in [offer.command["item"] for offer in table.offers("buy")]:
        before = table.coins()
        assert table.do("buy", item=kind).do("sell").coins() <= before


def test_animals_and_magic_things_run_out_for_good():
    table = Tabletop(hero("warrior", coins=100_000), hero("warrior")).scene("trurl")
    magic = next(offer.command["item"] for offer in table.offers("buy") if offer.command["item"].startswith("magic"))
    table.do("buy", item="mule").do("buy", item=magic).do("done").scene("night").scene("trurl")
    assert not table.offers("buy", item="mule") + table.offers("buy", item=magic)


def test_trurl_sells_xp_one_for_one_1000_at_most_once_a_hero_and_day():
    table = Tabletop(hero(coins=5000), hero()).scene("trurl")
    with pytest.raises(IllegalCommand):
        table.do("buy_xp", amount=1001)
    table.do("buy_xp", hero=table.hero, amount=1000)
    assert (table.xp(), table.coins()) == (1000, 4000)
    table.do("done").scene("trurl")
    assert [table.can("buy_xp", hero=one) for one in table.heroes] == [False, True]
    assert table.do("done").scene("night").scene("trurl").can("buy_xp", hero=table.hero)
    assert not table.do("done").scene("outpost").offers("buy_xp")


def test_conjured_coins_buy_only_goods_which_cannot_be_sold_back():
    table = Tabletop(hero(spells=["gold_1"]), hero()).do("cast").scene("trurl").do("buy", item="cuirass")
    assert (table.sheet().conjured_coins, table.can("sell"), table.can("buy_xp")) == (420, False, False)
    assert not table.do("pass").can("sell")
    assert not table.do("done").scene("dice").can("bet")
    assert table.do("done").scene("inn").the(Calendar).day == 1


@pytest.mark.parametrize(
    ("dice", "coins"),
    [([3, 3, 3, 4, 3, 3, 3, 3], 57), ([3, 3, 3, 3, 6, 5, 1, 1], 43), ([1] * 8 + [6, 6, 6, 6, 1, 1, 1, 1], 57)],
)
def test_at_dice_the_higher_4d6_wins_and_a_tie_is_thrown_again(dice, coins):
    assert Tabletop(hero(coins=50)).scene("dice").do("bet", stake=7, dice=dice).coins() == coins


def test_a_gamblers_purse_never_refills():
    table = Tabletop(hero(coins=50)).scene("dice").do("bet", stake=30, dice=[6] * 4 + [1] * 4)
    assert (table.coins(), table.do("done").scene("night").scene("dice").can("bet")) == (80, False)


@pytest.mark.parametrize(("dice", "change"), [([1], 10), ([2], 10), ([3], -10), ([4], -10), ([5, 6, 2], 10)])
def test_at_cards_the_holder_of_the_face_takes_the_bank_and_an_unheld_face_is_thrown_again(dice, change):
    table = Tabletop(hero(coins=50)).scene("cards").do("bet", faces=2, stake=5, dice=dice)
    assert table.coins() == 50 + change


def test_a_face_has_one_holder_and_the_sixth_player_is_the_banker():
    faces = [offer.command["faces"] for offer in Tabletop(hero(coins=50)).scene("full_table").offers("bet")]
    assert faces == [1, 2]


def test_stakes_on_several_faces_cannot_add_up_to_more_than_the_purse():
    table = Tabletop(hero(coins=20)).scene("cards")
    with pytest.raises(IllegalCommand):
        table.do("bet", faces=3, stake=7)
    assert table.do("bet", faces=3, stake=6, dice=[4]).coins() == 2


@pytest.mark.parametrize("amount", [-1, 0, 1.5, 2.0, "3", True, None, 10**30, [3], float("nan")])
@pytest.mark.parametrize(
    ("scene", "do", "field"),
    [
        ("dice", "bet", "stake"),
        ("trurl", "buy_xp", "amount"),
        ("trurl", "sell", "count"),
        ("trurl", "pass", "count"),
        ("trurl", "pass_coins", "amount"),
        ("trurl", "buy", "count"),
    ],
)
def test_a_bad_amount_is_refused_and_changes_nothing(scene, do, field, amount):
    table = Tabletop(hero(coins=50, supplies={"bolt": 5}), hero()).scene(scene)
    command = next(offer.command for offer in table.offers(do) if offer.fields and not offer.barred)
    before = table.session.digest()
    with pytest.raises(IllegalCommand):
        table.session.apply(command | {field: amount}, "player")
    assert table.session.digest() == before


@pytest.mark.parametrize(
    ("options", "rp", "uses"),
    [
        ({"preset": "adventure"}, 20, 3),
        ({"preset": "book"}, 1, 2),
        ({"preset": "book", "rest": "inn"}, 20, 2),
        ({"preset": "book", "spells": "rest"}, 1, 3),
    ],
)
def test_an_inn_costs_5_a_hero_and_restores_what_the_options_say(options, rp, uses):
    table = Tabletop(hero(spells=["invisible_wall"], coins=11), hero(), **options)
    table.scene("meeting", dice=[1]).do("cast").wound(table.hero, 1).scene("inn")
    assert (table.coins(), table.the(Calendar).day, table.rp(), table.uses("invisible_wall")) == (1, 2, rp, uses)


@pytest.mark.parametrize("fate", ["dead", "petrified"])
def test_a_temple_raises_for_100_a_level_and_100_more(fate):
    table = Tabletop(hero(coins=450), hero(level=3))
    table.fell(table.heroes[1], fate).scene("temple").do("raise")
    assert (table.coins(), table.sheet(1).fallen) == (50, False)


def test_by_the_book_the_fallen_are_out():
    table = Tabletop(hero(coins=450), hero(), preset="book")
    assert table.fell(table.heroes[1]).scene("temple").told("barred.death_is_final")


def test_inns_offer_recruits_to_a_party_under_strength():
    table = Tabletop(*[hero("elf", "dagger")] * 5)
    assert table.scene("recruits").prompt == "travelling"
    table.fell(table.hero).do("bury").scene("recruits").do("enlist")
    assert (len(table.view().party), sum(len(sheet.items) for sheet in table.view().party)) == (5, 5)
    assert not table.world.exists(table.hero)
