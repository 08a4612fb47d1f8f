"""Section 4: the order of a battle, blows, morale, flight, turning and reward."""

from dataclasses import replace

import pytest
from tabletop import HIT, MISS, Tabletop, hazard, hero, main, rules

from engine import ROOT
from engine.scenes.counters import counter
from game.rules.castle.components import Inside, Plan
from game.rules.castle.plan_queries import walkable
from game.rules.combat.content import Card
from game.rules.land.components import Whereabouts
from game.rules.story.components import Bestiary

NEEDS = {9: 8, 8: 9, 7: 10, 6: 11, 5: 12, 4: 13, 3: 14, 2: 15, 1: 16, 0: 17, -1: 18, -2: 18}
ARCHER = hero("elf", "long_bow", "long_sword", supplies={"long_arrow": 20})
SWORDSMAN = hero("elf", "short_sword")


def purposes(table):
    return [line.roll.purpose for line in table.news if line.roll]


@pytest.mark.parametrize(("ac", "need"), NEEDS.items())
def test_a_hit_needs_the_number_for_the_targets_ac(ac, need):
    table = Tabletop(SWORDSMAN).fight(hazard(ac=ac))
    assert table.do("strike", dice=main(need - 1)).rp(table.hazards[0]) == 100
    assert table.do("strike", dice=[*main(need), 4]).rp(table.hazards[0]) == 96


@pytest.mark.parametrize(("kind", "need"), [("elf", 13), ("warrior", 12)])
def test_strength_17_hits_ac_2_on_13_or_12_for_a_warrior(kind, need):
    odds = Tabletop(hero(kind, strength=17)).fight(hazard(ac=2)).offer("strike").odds
    assert (odds.base_need, odds.need, sum(part.amount for part in odds.modifiers)) == (15, need, 15 - need)


def test_strength_aims_blows_dexterity_aims_shots_and_neither_adds_damage():
    table = Tabletop(replace(ARCHER, qualities={"strength": 18, "dexterity": 4})).fight(hazard(ac=8))
    assert (table.offer("strike").odds.need, table.offer("shoot").odds.need) == (9 - 3, 9 + 2)
    assert table.do("strike", dice=[*HIT, 1]).do("shoot", dice=[*HIT, 1]).rp(table.hazards[0]) == 100 - 2 - 2


def test_no_need_is_above_18():
    assert Tabletop(hero(strength=3)).fight(hazard(ac=-2)).offer("strike").odds.need == 18


def test_a_card_of_ac_minus_3_is_proof_against_weapons_whatever_the_bonuses():
    table = Tabletop(hero("warrior", "magic_33", strength=18), cards="closed").fight(hazard("trurl", ac=-3))
    assert not table.do("strike").rolls("hit")
    assert (table.rp(table.hazards[0]), table.can("strike")) == (100, False)


def test_a_hero_is_never_proof():
    table = Tabletop(hero("warrior", "magic_42", "magic_37", "magic_43", dexterity=18))
    assert table.sheet().ac == 1 - 2 - 1 - 3
    assert table.fight(hazard(blows=[(2, 2)]), first="hazards", dice=main(18)).rp() == 18


def test_a_hazard_hits_by_the_heros_ac():
    table = Tabletop(hero("elf", "iron_mail")).fight(hazard(blows=[(1, 6)]), first="hazards", dice=main(11))
    assert table.rp() == 20
    assert table.do("wait", dice=[*main(12), 5]).rp() == 15


def test_rp_are_counted_in_halves_and_a_skeleton_strikes_twice():
    skeleton = "skeleton", rules().content[Card]["skeleton"], 5
    table = Tabletop(hero()).fight(skeleton, first="hazards", dice=[*HIT, 1, *main(13), *HIT, 6, *main(13)])
    assert (table.sheet().rp, [roll.total for roll in table.rolls("damage")]) == (18.5, [0.5, 1])
    table.do("wait", dice=[*HIT, 1, *main(14), *main(10), *MISS])
    assert [(roll.need, roll.success) for roll in table.rolls("special") + table.rolls("luck")] == [
        (14, True),
        (10, True),
    ]


def test_the_target_is_drawn_by_lot_before_each_blow():
    table = Tabletop(*[hero(rp=500)] * 3).fight(hazard(blows=[(1, 1)] * 300), first="hazards")
    targets = [roll.target for roll in table.rolls("hit")]
    assert all(75 < targets.count(one) < 125 for one in table.heroes)


def test_the_volley_comes_once_before_initiative_and_only_for_those_who_can_shoot():
    table = Tabletop(SWORDSMAN, ARCHER).fight(hazard(), first=None)
    assert (table.offer("shoot").command["hero"], table.can("strike")) == (table.heroes[1], False)
    table.do("shoot", dice=[*HIT, 1, 6, 1])
    assert purposes(table) == ["hit", "damage", "initiative", "initiative"]
    assert table.do("wait").can("shoot")


def test_a_surprised_party_has_no_volley():
    table = Tabletop(ARCHER).scene("ambush", dice=[1, 6, 1])
    assert purposes(table) == ["hd", "initiative", "initiative"]


@pytest.mark.parametrize(("dice", "party_first"), [([4, 3], True), ([3, 4], False), ([5, 5, 2, 2, 2, 1], True)])
def test_the_higher_d6_acts_first_ties_are_rolled_again_and_it_lasts_the_battle(dice, party_first):
    table = Tabletop(hero()).fight(hazard(blows=[(1, 1)]), first=None, dice=dice)
    assert purposes(table).count("initiative") == len(dice)
    assert bool(table.rolls("hit")) != party_first
    assert not table.do("wait").do("wait").rolls("initiative")


def test_in_a_corridor_only_two_a_side_strike_but_all_may_shoot():
    table = Tabletop(ARCHER, ARCHER, ARCHER).enter()
    inside = table.the(Inside)
    corridor = walkable(table.world, inside.plan) & (table.world.get(inside.plan, Plan).room_numbers.cells == 0)
    y, x = (int(axis[0]) for axis in corridor.nonzero())
    table.arrange(lambda world: world.set(ROOT, replace(inside, x=x, y=y))).fight(*[hazard(blows=[(1, 1)])] * 4)
    table.do("strike").do("strike")
    assert (table.can("strike"), table.can("shoot")) == (False, True)
    assert len(table.do("wait").rolls("hit")) == 2


@pytest.mark.parametrize(("roll", "flees"), [(11, False), (12, True)])
def test_morale_is_rolled_at_half_rp(roll, flees):
    table = Tabletop(SWORDSMAN).fight(hazard(rp=10, morale=12), hazard("guard"))
    assert not table.do("strike", dice=[*HIT, 4]).rolls("morale")
    assert table.do("strike", dice=[*HIT, 1, *main(roll)]).standing() == [not flees, True]
    assert table.xp() == 0


def test_morale_is_rolled_once_for_a_hazard():
    table = Tabletop(SWORDSMAN).fight(hazard(rp=10, morale=12)).do("strike", dice=[*HIT, 5, *MISS])
    assert not table.do("strike", dice=[*HIT, 1]).rolls("morale")


def test_when_half_of_a_kind_are_dead_each_of_the_others_rolls():
    table = Tabletop(SWORDSMAN).fight(*[hazard(rp=1, morale=12)] * 4, hazard("guard", morale=2))
    assert not table.do("strike", dice=HIT).rolls("morale")
    table.do("strike", dice=[*HIT, 1, *main(12, 11)])
    assert (table.standing(), len(table.rolls("morale"))) == ([False, False, False, True, True], 2)


def test_a_card_with_no_morale_never_flees():
    assert not Tabletop(SWORDSMAN).fight(hazard(rp=7)).do("strike", dice=[*HIT, 6]).rolls("morale")


@pytest.mark.parametrize("face", range(1, 7))
def test_a_hero_flees_on_the_shortest_list_and_a_failure_costs_the_action(face):
    table = Tabletop(hero()).fight(hazard(flight=(1, 2, 3, 4)), hazard("warg", flight=(2, 5))).do("flee", dice=[face])
    assert (table.battle and table.battle.round) == (None if face in (2, 5) else 2)


def test_some_cards_allow_no_flight():
    assert not Tabletop(hero()).fight(hazard(), hazard("warg", flight=())).can("flee")


def test_each_hero_flees_alone_and_rejoins_afterwards():
    table = Tabletop(hero(), SWORDSMAN).fight(hazard(rp=1, blows=[(1, 1)] * 6)).do("flee", dice=[1]).do("wait")
    assert {roll.target for roll in table.rolls("hit")} == {table.heroes[1]}
    assert [sheet.status for sheet in table.do("strike", dice=HIT).view().party] == [[], []]


def test_what_was_fled_from_is_there_on_return_healed_alert_and_with_no_second_volley():
    table = Tabletop(ARCHER, encounters="rare", seed="quiet")
    outpost, ahead = table.the(Whereabouts).stop, table.offer("go").command["to"]
    table.arrange(lambda world: world.set(ROOT, Whereabouts(ahead, came_from=outpost))).fight(hazard(rp=9))
    table.do("strike", dice=[*HIT, 1]).do("flee", dice=[1])
    assert table.the(Whereabouts).stop == outpost
    table.do("go", to=ahead, dice=[6, 1])
    assert (table.battle.hazards, table.rp(table.hazards[0]), table.battle.round) == (table.hazards, 9, 1)


@pytest.mark.parametrize(("level", "need"), [(0, 9), (3, 6), (7, 2), (12, 2)])
@pytest.mark.parametrize(("kind", "card"), [("mage", "stone_statue"), ("mage", "werewolf"), ("kron", "black_bear")])
def test_turning_needs_9_less_the_level_replaces_a_blow_and_gives_no_xp(kind, card, level, need):
    table = Tabletop(hero(kind, level=level)).fight(hazard(card), hazard(card))
    xp = table.xp()
    assert table.do("turn", dice=main(need - 1)).standing() == [True, True]
    assert table.do("turn", dice=main(need)).standing() == [False, True]
    assert (table.xp(), table.battle.round) == (xp, 3)


@pytest.mark.parametrize(
    ("kind", "turns"), [("mage", [0, 1]), ("kron", [2]), ("warrior", []), ("elf", []), ("dwarf", [])]
)
def test_who_turns_what(kind, turns):
    table = Tabletop(hero(kind)).fight(*map(hazard, ("stone_statue", "werewolf", "black_bear", "skeleton", "bandit")))
    assert [table.hazards.index(offer.command["target"]) for offer in table.offers("turn")] == turns


def test_xp_goes_to_the_last_blow():
    table = Tabletop(SWORDSMAN, SWORDSMAN).fight(hazard(rp=7, xp=70))
    table.do("strike", dice=[*HIT, 6]).do("strike", dice=[*HIT, 1])
    assert [table.xp(one) for one in table.heroes] == [0, 70]


def test_the_printed_cards():
    cards = rules().content[Card]
    assert (cards["warg"].xp, cards["kobold"].xp, cards["trurl"].ac) == (30, 70, -3)


def test_at_0_rp_a_hero_is_out_and_with_the_last_the_game_is_lost():
    table = Tabletop(hero(rp=1), hero(rp=1)).fight(hazard(blows=[(1, 1)]), first="hazards", dice=HIT)
    assert [sheet.fallen for sheet in table.view().party].count(True) == 1
    assert table.do("wait", dice=HIT).session.outcome == "lost"
    assert table.view().prompt is None


def test_some_fights_end_in_capture():
    table = Tabletop(hero(rp=3)).scene("arrest", dice=[1, 1, 1, 6, *HIT, 6])
    assert (table.session.outcome, table.rp(), counter(table.world, "trial.gaol")) == (None, 1, 1)


def test_a_spell_that_kills_outright_takes_no_captives():
    table = Tabletop(hero(rp=100)).scene("witch_hunt", dice=[1, 1, 1, 6, *HIT, 1, *main(14, 1)])
    assert table.session.outcome == "lost"


def test_those_who_are_called_into_a_battle_come_into_the_bestiary():
    table = Tabletop(hero(rp=500)).fight(hazard("drong", abilities=rules().content[Card]["drong"].abilities))
    while len(table.view().battle.hazards) == 1:
        table.do("wait")
    assert table.world.the(Bestiary).cards == ("drong", "durgaf")


def test_a_captive_comes_to_with_no_more_than_their_maximum():
    assert Tabletop(hero(rp=0.5)).scene("arrest", dice=[1, 1, 1, 6, *HIT, 6]).rp() == 0.5


def test_a_battle_that_no_weapon_can_win_can_be_broken_off_and_stops_auto_battle():
    table = Tabletop(SWORDSMAN, cards="closed").fight(hazard("trurl", ac=-3, flight=()))
    assert table.do("auto", rounds=0, threshold=100).told("news.auto_useless")
    assert not table.can("auto")
    assert table.do("break_off").prompt == "travelling"


def test_a_closed_card_shows_only_what_the_party_has_learned():
    table = Tabletop(SWORDSMAN, cards="closed").fight(hazard(ac=5, blows=[(1, 3)]))
    card = table.view().battle.hazards[0]
    assert (card.ac, card.rp, card.facts, table.view().battle.risk) == (None, None, [], None)
    assert (table.offer("strike").odds, table.offer("flee").odds) == (None, None)
    assert all(line.secret for line in table.news if line.roll)
    card = table.do("strike", dice=[*HIT, 2]).view().battle.hazards[0]
    assert (card.ac, card.rp, card.wounds, [fact.id for fact in card.facts]) == (5, None, 2, ["fact.attacks"])
    assert (table.offer("strike").odds.need, table.offer("flee").odds) == (12, None)
    assert table.do("flee", dice=[6]).offer("flee").odds.on == (1, 2)
    assert table.session.view("gm").battle.hazards[0].rp == 98
