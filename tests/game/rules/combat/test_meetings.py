"""Section 4, step 1: aggression and talk."""

import pytest
from tabletop import Tabletop, hero


def meeting(aggression, coins=50):
    return Tabletop(hero(rp=100, coins=coins)).scene("meeting", dice=[aggression])


@pytest.mark.parametrize(("aggression", "attacks"), [(1, False), (2, False), (3, True), (5, True)])
def test_what_comes_of_talk(aggression, attacks):
    table = meeting(aggression)
    assert table.rolls("aggression")[0].sides == (6,)
    assert not table.battle
    assert table.do("talk").told("news.says")
    assert bool(table.battle) == attacks


@pytest.mark.parametrize("face", range(1, 7))
def test_the_harsh_attack_on_4_to_6(face):
    assert bool(meeting(4).do("talk", dice=[face]).battle) == (face >= 4)


def test_the_hostile_attack_at_once():
    assert meeting(6).battle


def test_only_the_calm_can_be_passed_and_only_the_grasping_paid_or_backed_from():
    rows = [meeting(face).view().prompt.choices for face in range(1, 6)]
    ways = [{choice.command["do"] for choice in choices if not choice.barred} for choices in rows]
    assert [way - {"talk", "attack"} for way in ways] == [
        {"pass_by"},
        {"pass_by"},
        set(),
        set(),
        {"pay_off", "withdraw"},
    ]


def test_paying_ends_the_meeting_and_needs_the_coins():
    table = meeting(5).do("pay_off")
    assert (table.prompt, table.coins()) == ("travelling", 50 - 2 * 5)
    assert not meeting(5, coins=9).can("pay_off")


def test_the_toll_goes_by_the_hit_dice_that_this_band_has():
    assert Tabletop(hero(coins=50)).scene("veterans", dice=[5]).do("pay_off").coins() == 50 - 2 * 4 * 5


def test_each_hazards_hit_dice_are_rolled_separately():
    table = meeting(1).do("attack", dice=[2, 5, 6, 1])
    assert [card.max_rp for card in table.view().battle.hazards] == [2, 5]


def test_an_open_card_is_read_before_the_battle_and_a_closed_one_is_not():
    for cards, is_known in (("open", True), ("closed", False)):
        card = Tabletop(hero(), cards=cards).scene("meeting", dice=[1]).view().battle.hazards[0]
        assert (card.ac is not None, bool(card.facts)) == (is_known, is_known)
