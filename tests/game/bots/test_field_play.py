"""What the careful bot does on the field, in places where one thing is plainly best."""

import pytest
from drawn_field import DrawnField, dummy, foe
from tabletop import hazard, hero, rules

from game.bots import make_bot
from game.rules.items.loot import give_to_party
from game.session.game_session import GameSession

HEAVY = ((6, 6), (6, 6))
MOST_COMMANDS_A_TURN = 6


def turn_of(top, name="careful"):
    """Let a bot play until a hero has used their action, and return the commands."""
    bot, seat, given = make_bot(name, "1", rules().content), GameSession(top.session), []
    for _ in range(MOST_COMMANDS_A_TURN):
        acting, before = top.field.acting, top.session.digest()
        given.append(bot.decide(seat))
        assert top.session.digest() == before
        top.session.apply(given[-1], "player")
        if given[-1]["do"] != "switch" and (not top.view().battle or top.field.acting != acting):
            break
        if given[-1]["do"] not in ("switch", "move", "swap", "guard", "cast"):
            break
    return given


def kinds(commands):
    return [command["do"] for command in commands]


def test_a_harmless_fight_is_left_to_auto_battle():
    top = DrawnField(hero("warrior", "plate", "long_sword", rp=100)).on("1a", foe(rp=2, blows=((1, 1),)))
    assert kinds(turn_of(top)) == ["auto"]


def test_the_brawler_leaves_even_a_deadly_one():
    assert kinds(turn_of(DrawnField().on("1a~", foe(blows=HEAVY)), "brawler")) == ["auto"]


@pytest.mark.parametrize("cards", ["open", "closed"])
def test_it_drowns_what_stands_on_the_brink(cards):
    assert kinds(turn_of(DrawnField(cards=cards).on("#### #1a~ ####", foe(blows=HEAVY)))) == ["shove"]


def test_it_finishes_a_hazard_that_one_blow_will_fell():
    top = DrawnField(hero("elf", "long_sword")).on("a1b", *(foe("shambler", blows=HEAVY, rp=rp) for rp in (100, 1)))
    assert turn_of(top) == [{"do": "strike", "hero": top.hero, "target": top.hazards[1]}]


def test_a_hero_in_plate_takes_the_blows_meant_for_a_dying_friend():
    top = DrawnField(hero("warrior", "plate", "shield"), hero("mage", rp=5))
    top.on("12a", foe("shambler", blows=HEAVY))
    assert turn_of(top)[0] in [{"do": do, "hero": top.hero, "friend": top.heroes[1]} for do in ("guard", "swap")]


def test_the_dwarf_acts_last_and_guards_without_losing_the_blow():
    top = DrawnField(hero("dwarf", "cuirass", "shield", "battle_axe"), hero("warrior", "long_sword"))
    top.on("1a 2#", foe(blows=HEAVY)).aim_at(top.heroes[1])
    assert turn_of(top)[0] == {"do": "switch", "to": top.heroes[1]}
    assert kinds(turn_of(top)) == ["guard", "strike"]


def test_an_archer_steps_out_of_a_charge_and_shoots():
    top = DrawnField(hero("elf", "long_bow", supplies={"long_arrow": 9}), hero())
    top.on("..........#2 ..1......a#. ..........#.", foe("charger", blows=HEAVY))
    assert top.intent().kind == "charge"
    assert kinds(turn_of(top)) == ["move", "shoot"]
    assert top.intent().targets == ()


def test_it_topples_a_barrel_onto_two():
    top = DrawnField().on("1&ab", foe("shambler", blows=HEAVY), foe("shambler", blows=HEAVY))
    assert kinds(turn_of(top))[-1] == "topple"


def test_it_bars_a_passage_with_the_torch():
    top = DrawnField().on("1......abc", *[foe("skirmisher", blows=HEAVY)] * 3)
    assert kinds(turn_of(top)) == ["throw_torch"]
    assert top.lost() == 0


def test_it_shuts_a_door_on_what_flies_over_fire():
    top = DrawnField().on("1'..a", hazard("red_dragon", blows=HEAVY))
    assert kinds(turn_of(top)) == ["shut"]


def test_it_throws_a_bottle_only_if_it_is_known_to_be_poison():
    for bottle, is_thrown in (("bottle_9", True), ("bottle_8", False)):
        top = DrawnField().arrange(lambda world, kind=bottle: give_to_party(world, kind, named=kind))
        assert ("throw" in kinds(turn_of(top.on("1a", foe("shambler", blows=HEAVY, rp=15))))) == is_thrown


def test_a_web_goes_where_the_hazards_are_thickest():
    top = DrawnField(hero("mage", spells=["web"], level=6, rp=60))
    top.on("a.......1.......bc ................d.", *[foe("shambler", blows=HEAVY)] * 4)
    cast = turn_of(top)[0]
    assert (cast["spell"], cast["target"] in top.hazards[1:]) == ("web", True)


def test_a_spell_with_few_uses_is_kept_from_a_small_fight():
    top = DrawnField(hero("mage", "silver_dagger", spells=["lightning"], level=8, rp=60))
    assert "cast" not in kinds(turn_of(top.on("1a", foe(rp=3, blows=((2, 2),)))))


def test_it_fights_on_against_what_cannot_be_reached_until_the_sides_part():
    top = DrawnField().on("1~a", dummy())
    for _ in range(20):
        if top.view().battle:
            turn_of(top)
    assert not top.view().battle
