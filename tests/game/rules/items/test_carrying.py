"""What was left behind is taken up as far as it fits. Pockets hold 100 coins, a sack 200, and a shut chest is 200."""

from tabletop import Tabletop, hero

from game.rules.items.components import Luggage
from game.rules.items.inventory import add_item
from game.rules.items.money import pay


def purses(table):
    return [sheet.coins for sheet in table.view().party]


def with_a_heap(*heroes):
    """The party finds 1000 coins in the porch, and goes on with what fits."""
    return Tabletop(*heroes).enter().scene("treasure").go_to("vault")


def test_the_coins_that_are_carried_off_are_within_each_heros_limit():
    assert purses(with_a_heap(hero("elf", "sack"), hero())) == [300, 100]


def test_a_full_party_passes_its_heap_in_silence():
    table = with_a_heap(hero("elf", "sack"), hero())
    assert (table.go_to("porch").coins(), table.told("news.coins_taken_up")) == (400, [])
    assert not table.go_to("vault").told("news.coins_left")


def test_what_fits_is_taken_up_within_each_heros_limit():
    table = with_a_heap(hero("elf", "sack"), hero()).arrange(lambda world: pay(world, 250)).go_to("porch")
    assert purses(table) == [300, 100]
    assert [line.args for line in table.told("news.some_coins_taken_up")] == [{"n": 250, "left": 600 - 250}]


def test_more_is_taken_up_as_soon_as_there_is_room_until_the_heap_is_gone():
    table = with_a_heap(hero("elf", "sack"), hero()).go_to("porch")
    assert table.arrange(lambda world: add_item(world, table.heroes[1], "sack")).coins() == 600
    assert table.arrange(lambda world: pay(world, 500)).coins() == 1000 - 500
    assert "coins" not in [token.kind for token in table.view().map.tokens]


def test_the_coins_on_a_mule_outside_stay_its_owners():
    table = with_a_heap(hero("elf", "mule", coins=700), hero())
    assert purses(table) == [700 + 100, 100]


def test_a_chest_that_does_not_fit_can_be_opened_where_it_lies():
    table = Tabletop(hero("elf", "sack", "keys")).enter().walk_up_to("box").do("carry_chest")
    table.scene("treasure").go_to("vault").go_to("porch")
    assert table.the(Luggage).chests == ()
    assert (table.do("open_chest").count("spear"), table.offers("open_chest")) == (1, [])
