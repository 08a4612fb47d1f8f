"""A hero's turn on the field: the move, reach, and what anybody can do. An unarmoured target is hit at 9."""

import pytest
from drawn_field import CARDS, TACTICS, DrawnField, able, dummy, foe, least
from tabletop import HIT, MISS, hazard, hero, main

from engine import IllegalCommand
from game.rules.field.components import Moved, OnField
from game.rules.field.surfaces import lay

ARROWS = {"short_arrow": 20}


def archer(kind="elf"):
    return hero(kind, "short_bow", supplies=ARROWS)


@pytest.mark.parametrize(("armour", "steps"), [("cuirass", 4), ("plate", 3)])
def test_a_hero_moves_four_tiles_or_three_in_plate(armour, steps):
    top = DrawnField(hero("warrior", armour)).on("1..........a", dummy())
    assert top.moves() == {(x, 0) for x in range(1, steps + 1)}
    with pytest.raises(IllegalCommand):
        top.move(steps + 1, 0)
    assert top.move(1, 0).field.steps_left == steps - 1


def test_friends_let_each_other_by_and_foes_do_not():
    assert DrawnField(hero("warrior"), hero()).on("12.a..", dummy()).moves() == {(2, 0)}


def test_heroes_act_in_any_order_and_each_once():
    top = DrawnField(hero(), hero(), hero()).on("123.......a", dummy())
    first, second, third = top.heroes
    order = [top.do("switch", to=third).field.acting, top.do("wait").field.acting]
    assert [offer.command["to"] for offer in top.offers("switch")] == [second]
    assert [*order, top.do("wait").field.acting] == [third, first, second]


def test_a_quiet_move_is_taken_back_with_its_steps():
    top = DrawnField(hero("warrior")).on("1.........a", dummy()).move(1, 0).move(3, 0).do("take_back")
    assert (top.at(), top.field.steps_left, top.can("take_back")) == ((0, 0), 4, False)


@pytest.mark.parametrize(("drawing", "dice"), [("..1a", MISS), (".+1....a", ())], ids=["a roll", "a door"])
def test_a_move_that_rolled_or_opened_something_stands(drawing, dice):
    assert not DrawnField(hero("warrior")).on(drawing, foe()).move(0, 0, dice).can("take_back")


def test_a_move_stands_once_another_hero_has_rolled():
    top = DrawnField(hero(), hero()).on("1....2a", dummy()).move(1, 0).do("switch").do("strike", MISS)
    assert top.field.acting == top.hero
    assert not top.can("take_back")


def test_a_strike_walks_up_by_the_way_that_the_preview_shows_and_round_a_fire():
    top = DrawnField().on("1...a .....", dummy()).lay("fire", (1, 0), (2, 0))
    way = top.preview("strike").way
    assert way[:2] == ((1, 1), (2, 1))
    assert (top.do("strike", MISS).at(), top.lost(), top.needs()) == (way[-1], 0, [9])


def test_a_strike_at_one_too_far_only_closes_in():
    top = DrawnField(hero("warrior"), hero()).on("21......a", dummy())
    assert "far" in top.offer("strike").tags
    assert (top.do("strike").at(), top.rolls("hit"), top.field.acting) == ((5, 0), [], top.heroes[1])


def test_leaving_a_hazards_side_gives_it_one_free_blow_a_round():
    top = DrawnField(hero("warrior")).on("..1a", foe(blows=[(2, 2), (5, 5)]))
    assert top.preview("move", x=1, y=0).free_blows == (top.foe,)
    assert (top.move(1, 0, HIT).lost(), top.needs()) == (2, [9])
    assert not top.move(2, 0).move(1, 0).rolls("hit")


def test_going_round_a_hazard_gives_no_free_blow():
    assert not DrawnField(hero("warrior")).on("1a. ...", foe()).move(2, 0).rolls("hit")


def test_a_hero_who_falls_on_the_way_does_not_strike():
    top = DrawnField(hero("warrior", rp=2), hero()).on("a1..b..2", foe(), dummy())
    assert top.do("strike", HIT, target=top.hazards[1]).struck() == [top.hero]
    assert (top.at(), top.field.acting) == (None, top.heroes[1])


@pytest.mark.parametrize(("drawing", "need"), [("1a2", 9 - 2), ("1a 2#", 9)])
def test_two_on_opposite_sides_have_two_more(drawing, need):
    assert DrawnField(hero(), hero()).on(drawing, dummy()).do("strike", MISS).needs() == [need]


def test_hazards_have_it_too():
    assert DrawnField().on("a1b", foe(), foe()).end_round(MISS * 2).needs() == [9 - 2] * 2


@pytest.mark.parametrize("weapon", ["spear", "halberd"])
def test_a_long_weapon_strikes_over_a_friend(weapon):
    top = DrawnField(hero("warrior", weapon), hero()).on("12a", dummy())
    assert top.do("strike", MISS).struck() == [top.foe]
    assert not DrawnField(hero("warrior", "long_sword"), hero()).on("12a", dummy()).can("strike")


@pytest.mark.parametrize(
    ("drawing", "need"), [("1......a", 9), ("1..|...a", 9 + 2), ("1|.....a", 9), ("1a", 9 + 2), ("1..#...a", None)]
)
def test_a_shot_needs_a_line_and_is_worse_through_cover_or_with_a_hazard_alongside(drawing, need):
    top = DrawnField(archer()).on(drawing, dummy())
    assert (top.do("shoot", MISS).needs()[0] if top.can("shoot") else None) == need


def test_a_guard_takes_a_friends_blows_with_better_armour_for_one_round():
    top = DrawnField(hero(), hero()).on("1..2a", foe())
    guard, friend = top.heroes
    assert top.preview("guard").intents[top.foe].targets == (guard,)
    top.do("guard").end_round(HIT)
    assert (top.at(), top.needs(), top.lost(guard), top.lost(friend)) == ((2, 0), [9 + 2], 2, 0)
    assert top.end_round(MISS).struck() == [friend]


def test_the_blows_at_a_guard_who_has_fallen_are_lost():
    top = DrawnField(hero(rp=2), hero()).on("12a", foe(blows=[(2, 2), (2, 2)]))
    top.do("guard")
    assert top.risk(top.heroes[1]).loss == 0
    assert (top.end_round(HIT).struck(), top.lost(top.heroes[1])) == ([top.hero], 0)


def test_a_guard_whose_friend_walks_off_guards_nobody():
    top = DrawnField(hero(), hero()).on("...21a", foe()).do("guard").move(0, 0)
    assert top.end_round(MISS).needs() == [9]


def test_a_swap_trades_tiles_and_blows_and_takes_only_the_move():
    top = DrawnField(hero("warrior"), hero()).on("12a", foe()).do("swap")
    assert ([top.at(one) for one in top.heroes], top.intent().targets) == ([(1, 0), (0, 0)], (top.hero,))
    assert (top.field.steps_left, top.can("strike"), top.can("swap")) == (0, True, False)


def test_a_hazard_that_stands_up_to_a_shove_is_braced_until_the_next_round():
    top = DrawnField(hero(), hero()).on("1a.. 2b..", dummy(), dummy()).do("shove", MISS)
    tried, other = top.rolls("shove")[0].target, top.offer("shove").command["target"]
    assert tried != other
    assert not top.can("shove", target=tried)
    assert top.end_round().can("shove", target=tried)


def test_a_shove_is_a_strength_roll_that_is_harder_for_every_two_hit_dice():
    top = DrawnField(hero("elf", strength=18), hero()).on("21a...", hazard("hydra"))
    assert top.do("shove", MISS).needs("shove") == [7 + CARDS["hydra"].hd // 2 - 3]
    assert top.at(top.foe) == (2, 0)


def test_a_shove_walks_to_the_side_that_does_the_most():
    top = DrawnField(hero(), hero()).on("1...2 ..a.. ..O..", dummy())
    assert top.offer("shove").tags == ("deep",)
    assert (top.do("shove", [*HIT, 1]).at(), top.at(top.foe)) == ((2, 0), (2, 2))
    assert top.world.get(top.hero, Moved).spent == 2


@pytest.mark.parametrize(("drawing", "end", "lost"), [("21a...", 4, 0), ("21a.#", 3, 1), ("21a|", 2, 1)])
def test_a_shove_throws_two_tiles_or_against_an_obstacle(drawing, end, lost):
    top = DrawnField(hero(), hero()).on(drawing, dummy()).do("shove", HIT + [1] * lost)
    assert (top.at(top.foe), top.lost(top.foe), top.is_stunned()) == ((end, 0), lost, bool(lost))


def test_two_hazards_that_crash_are_both_hurt_and_lose_one_turn():
    top = DrawnField().on("1ab", foe(), foe()).do("shove", [*HIT, 2, 3])
    assert ([top.lost(one) for one in top.hazards], top.rolls("hit")) == ([2, 3], [])
    assert top.end_round(MISS).struck() == [top.hero]


def test_a_shove_against_a_loose_thing_topples_it_but_never_onto_a_friend():
    top = DrawnField(hero(), hero()).on("21a&b", dummy(), dummy())
    assert top.preview("shove").intents[top.hazards[1]].kind == "rest"
    assert top.do("shove", [*HIT, 1, 1]).lost(top.hazards[1]) == least("loose")
    top = DrawnField(hero(), hero()).on("1a&2", dummy()).do("shove", [*HIT, 1])
    assert (top.tile(2, 0), top.lost(top.heroes[1])) == ("barrel", 0)


def test_a_sleeper_wakes_when_the_ground_hurts_it():
    top = next(top for seed in range(50) if (top := sleepy(seed)).told("ability.dozes"))
    assert top.do("shove", [*HIT, 1]).told("news.hazard_wakes")


def sleepy(seed):
    return DrawnField(hero(), hero(), luck=seed).on("21a#", able("lion"))


def test_a_shut_door_costs_a_hazard_its_turn_and_then_shuts_no_more():
    top = DrawnField().on("1'.a", foe())
    assert top.preview("shut").intents[top.foe].kind == "force"
    assert top.do("shut").told("news.forces_door")
    assert (top.tile(1, 0), top.rolls("hit"), top.can("shut")) == ("open_door", [], False)


def test_the_one_torch_of_a_battle_flies_four_tiles():
    top = DrawnField(hero(), hero()).on("21.........a", dummy())
    with pytest.raises(IllegalCommand):
        top.do("throw_torch", x=6, y=0)
    assert (top.do("throw_torch", x=5, y=0).ground(5, 0), top.can("throw_torch")) == (["fire"], False)


@pytest.mark.parametrize(("bottle", "lost"), [("bottle_3", 10 + 2 * 2), ("bottle_6", 10 - 2), ("bottle_1", 10)])
def test_a_thrown_bottle_hits_at_seven_whatever_the_armour(bottle, lost):
    top = DrawnField(hero("elf", bottle)).on("1..a", dummy(ac=0))
    top.wound(top.foe, 90).do("throw", main(7))
    assert (top.needs(), top.lost(top.foe), top.count(bottle)) == ([7], lost, 0)


def test_a_bottle_that_lowers_a_quality_worsens_armour_as_much():
    top = DrawnField(hero("elf", "bottle_12"), hero()).on("1..a2", dummy(ac=0)).do("throw", HIT)
    assert top.do("strike", MISS).needs() == [17 - 2]


def test_a_warrior_holds_a_hazard_but_not_a_huge_or_a_slippery_one():
    def goes_past(card):
        top = DrawnField(hero("warrior"), hero("dwarf")).on("1a..2", card)
        top.aim_at(top.heroes[1])
        return top.intent().targets == (top.heroes[1],)

    huge = hazard("hydra", blows=[(1, 1)])
    assert [goes_past(card) for card in (foe(), huge, foe("skirmisher"))] == [False, True, True]


def test_an_elf_is_faster_gives_no_free_blow_and_crosses_mire():
    top = DrawnField().on("a1%%%%%%%%", foe())
    far = 1 + TACTICS["light_foot"].pace
    assert (max(top.moves()), top.move(far, 0).rolls("hit")) == ((far, 0), [])


def test_a_mage_shoves_from_afar_by_wisdom():
    top = DrawnField(hero("mage", strength=3), hero()).on("21...a...", dummy()).do("shove", HIT)
    assert (top.needs("shove"), top.at(), top.at(top.foe)) == ([7], (1, 0), (7, 0))


def test_a_kron_goes_through_hazards_and_has_four_more_beside_any_friend():
    assert (2, 0) in DrawnField(hero("kron")).on("1a.", dummy()).moves()
    assert DrawnField(hero("kron"), hero()).on("1a 2#", dummy()).do("strike", MISS).needs() == [9 - 4]


def test_a_dwarf_guards_and_still_strikes_is_never_shoved_and_sees_in_the_dark():
    top = DrawnField(hero("dwarf"), hero()).on("21a", dummy(), dark=True).do("guard")
    assert top.do("strike", MISS).needs() == [9]
    assert DrawnField(hero("dwarf")).on("O1a", foe()).intent().kind == "strike"


def test_flight_is_the_printed_roll_from_a_way_out():
    top = DrawnField(hero("warrior"), hero()).on(">.....1..2....a", dummy(flight=(1, 2)))
    assert "far" in top.offer("flee").tags
    assert (top.do("flee").at(), top.rolls("flight")) == ((2, 0), [])
    assert top.end_round().do("flee", [3]).at() == (0, 0)
    assert top.end_round().do("flee", [2]).told("news.hero_escapes")
    assert top.at() is None


def test_a_friend_in_the_way_out_does_not_stop_a_flight():
    top = DrawnField(hero("warrior"), hero()).on("...>1.......2....a", dummy(flight=(1, 2)))
    top.arrange(lambda world: world.set(top.heroes[1], OnField(3, 0)))
    assert top.do("flee", [2]).told("news.hero_escapes")


def test_a_flight_makes_for_the_way_out_that_no_hazard_blocks():
    top = DrawnField(hero()).on(">a1.........>", dummy(flight=(1, 2)))
    assert top.do("flee").at() == (7, 0)


def test_closing_in_goes_round_a_choke_that_a_friend_holds():
    top = DrawnField(hero("warrior"), hero()).on(".12a.\n.###.\n.###.\n.....", dummy())
    assert top.do("strike").at() == (2, 3)


def test_a_blow_never_walks_its_hero_into_a_fire_to_stand_there():
    top = DrawnField(hero("warrior")).on("1...a", dummy())
    top.arrange(lambda world: lay(world, [(3, 0)], "fire"))
    assert (top.do("strike").at(), top.rolls("hit")) == ((2, 0), [])
