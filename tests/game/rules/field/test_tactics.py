"""Intents, and how the hazards of each tactic fight. An unarmoured hero is hit at 9."""

import pytest
from drawn_field import CARDS, SURFACES, TACTICS, DrawnField, able, dummy, foe, least
from tabletop import HIT, MISS, hazard, hero, main


def pair(**options):
    return DrawnField(hero(), hero(), **options)


def test_every_card_has_a_tactic():
    assert [name for name, card in CARDS.items() if not card.tactic] == []


def test_the_lot_is_drawn_among_those_in_reach_and_is_what_happens():
    drawn = set()
    for seed in range(12):
        top = DrawnField(hero(), hero(), hero(), luck=seed).on("1.a.2.......3", foe())
        targets = top.intent().targets
        assert top.end_round(MISS).struck() == list(targets)
        drawn.add(top.heroes.index(targets[0]))
    assert drawn == {0, 1}


def test_a_hazard_whose_target_has_gone_takes_the_nearest():
    top = pair().on(".....1...a.2", foe())
    assert top.aim_at(top.hero).move(0, 0).intent().targets == (top.heroes[1],)


def test_a_hazard_with_nobody_in_reach_comes_nearer():
    top = DrawnField().on("1.........a", foe())
    assert (top.intent().kind, top.end_round().at(top.foe)) == ("advance", (10 - TACTICS["brute"].pace, 0))


def test_the_risk_is_the_chance_to_fall_and_the_mean_loss():
    top = DrawnField(hero(rp=4), hero()).on("2.....1a", foe(blows=[(2, 2), (2, 2)]))
    assert (top.risk().chance, top.risk().loss) == pytest.approx(((10 / 18) ** 2, 4 * 10 / 18))
    assert (top.risk(top.heroes[1]).chance, top.view().battle.risk) == pytest.approx((0, (10 / 18) ** 2))


def test_a_closed_card_keeps_the_risk_unknown_until_it_has_struck():
    top = DrawnField(hero("warrior"), cards="closed").on("..1a", foe())
    assert top.risk().chance is top.preview("move", x=0, y=0).risks[top.hero].chance is None
    assert top.end_round(MISS).risk().chance == 0


def test_a_brute_shoves_one_who_has_a_pit_behind_them():
    top = DrawnField().on("O1a", foe())
    assert (top.intent().kind, top.intent().tiles) == ("shove", ((0, 0),))
    assert top.risk().loss == pytest.approx(11 / 18 * sum(SURFACES["pit"].harm) / 4)
    assert (top.end_round([*main(8), 1]).at(), top.lost()) == ((0, 0), least("pit"))


def test_one_hero_is_shoved_by_one_hazard_and_one_tile_takes_one_hero():
    top = DrawnField().on("#O# O1a #b#", foe(), foe())
    assert [top.intent(one).kind for one in top.hazards] == ["shove", "strike"]
    top = pair().on("a1O2b", foe(), foe())
    assert [top.intent(one).kind for one in top.hazards] == ["shove", "strike"]


def test_a_shove_into_a_fire_that_a_web_will_smother_is_no_risk():
    top = DrawnField().on(".1a #b#", foe(), foe("spinner")).lay("fire", (0, 0))
    assert (top.intent().kind, top.risk().loss) == ("shove", pytest.approx(2 * 10 / 18))
    assert (top.end_round(MISS + HIT).at(), top.lost()) == ((0, 0), 0)


def test_a_shambler_is_slow_and_cannot_be_shoved():
    top = DrawnField().on("1...a..", foe("shambler"))
    assert (len(top.intent().way), top.can("shove")) == (TACTICS["shambler"].pace, False)


def test_a_charge_is_marked_and_has_two_more_to_hit_and_to_damage():
    top = DrawnField().on("1....a", foe("charger"))
    assert top.intent().tiles == tuple((x, 0) for x in range(4, -1, -1))
    assert (top.end_round(HIT).needs(), top.lost(), top.at(top.foe)) == ([9 - 2], 2 + 2, (1, 0))
    assert (top.end_round(HIT).needs(), top.lost()) == ([9], 2 + 2 + 2)


def test_a_charge_at_one_who_steps_aside_runs_into_the_wall_or_the_pit():
    top = DrawnField().on("#1..a #....", foe("charger")).move(1, 1).end_round([3])
    assert (top.at(top.foe), top.lost(top.foe), top.is_stunned()) == ((1, 0), 3, True)
    top = DrawnField().on("O1..a #....", foe("charger")).move(1, 1).end_round([1])
    assert (top.at(top.foe), top.lost(top.foe), top.is_stunned()) == ((0, 0), least("pit"), True)


def test_no_charge_comes_over_mire_or_from_a_warriors_side():
    assert DrawnField().on("1.%a", foe("charger")).intent().kind == "strike"
    assert DrawnField(hero("warrior")).on("1..a ....", foe("charger")).move(2, 1).intent().kind == "strike"


def test_a_charger_does_not_run_down_a_friend_who_has_just_gone_ahead_of_it():
    top = DrawnField().on("###a 1..b", foe(), foe("charger")).end_round(MISS)
    assert [(top.at(one), top.lost(one)) for one in top.hazards] == [((1, 1), 0), ((2, 1), 0)]


def test_others_keep_out_of_a_chargers_lane_if_they_can():
    top = DrawnField().on("...a 1..b", foe(), foe("charger"))
    assert (top.intent().way[-1], top.intent(top.hazards[1]).kind) == ((1, 0), "charge")


def test_an_archer_shoots_once_from_afar_and_takes_to_blows_beside_a_hero():
    top = DrawnField().on("1....a", foe("archer", blows=[(2, 2), (3, 3)]))
    assert (top.intent().kind, top.end_round(HIT).lost(), top.at(top.foe)) == ("shoot", 2, (5, 0))
    assert top.move(4, 0).end_round(HIT + HIT).lost() == 2 + 2 + 3


def test_a_skirmisher_strikes_and_draws_back():
    top = DrawnField(hero("warrior")).on("1.....a..", foe("skirmisher")).end_round(HIT)
    assert (top.lost(), top.at(top.foe)) == (2, (1 + TACTICS["skirmisher"].withdraws, 0))


def test_an_ambusher_goes_for_whoever_is_alone():
    for seed in range(4):
        top = DrawnField(hero(), hero(), hero(), luck=seed).on("12.a.3", foe("ambusher")).end_round(MISS)
        assert (top.struck(), top.needs()) == ([top.heroes[2]], [9 - 2])


def test_a_guardian_shields_its_neighbours_and_holds_its_post_until_wounded():
    top = DrawnField().on("1ab", dummy(), dummy("guardian"))
    assert top.do("strike", MISS, target=top.foe).needs() == [9 + 2]
    top = DrawnField().on("1......a", foe("guardian"))
    assert (top.intent().kind, top.wound(top.foe, 99).intent().kind) == ("rest", "advance")


def test_a_swarm_goes_for_one_with_one_more_for_each_other():
    top = pair().on(".....a ..1..b ..2..c ......", *[foe("swarm")] * 3).end_round(MISS * 3)
    assert (len(set(top.struck())), top.needs()) == (1, [9 - 2] * 3)


@pytest.mark.parametrize(("tactic", "between"), [("flier", "~O"), ("swimmer", "~~"), ("shade", "O"), ("dragon", "~O")])
def test_those_that_cross_deep_ground(tactic, between):
    top = DrawnField().on(f"1.{between}a", foe(tactic)).end_round(MISS)
    assert (top.at(top.foe), top.struck()) == ((1, 0), [top.hero])


def test_a_flier_goes_over_heroes_and_is_not_shoved_into_a_pit():
    top = DrawnField(hero("warrior"), hero()).on("2.1a.O", foe("flier"))
    assert top.aim_at(top.heroes[1]).intent().way[-1] == (1, 0)
    assert (top.do("shove", HIT).at(top.foe), top.lost(top.foe)) == ((4, 0), 0)


def test_a_burrower_comes_up_under_the_marked_tiles_in_odd_rounds():
    top = DrawnField().on("....1.#a", foe("burrower"))
    assert set(top.intent().tiles) == {(3, 0), (4, 0), (5, 0)}
    assert (top.end_round(MISS).needs(), top.intent().kind) == ([9 - 2], "strike")
    top = DrawnField().on("....1.#a", foe("burrower")).move(2, 0).end_round()
    assert (top.at(top.foe), top.rolls("hit")) == ((4, 0), [])


def test_a_caster_strikes_from_afar_and_its_fire_burns_whoever_stays():
    top = DrawnField().on("..1..a", foe("caster")).end_round([*HIT, 1])
    assert (top.lost(), top.at(top.foe)) == (2 + least("fire"), (5, 0))
    assert [top.ground(x, 0) for x in range(5)] == [[], ["fire"], ["fire"], ["fire"], []]
    assert DrawnField().on("..1..a", foe("caster")).move(0, 0).end_round(MISS).lost() == 0


def test_hazards_keep_off_the_tiles_that_their_own_side_will_burn():
    top = DrawnField().on("..... .1.b. ....a", foe("caster"), foe()).end_round([*MISS, *MISS, 1])
    assert top.lost(top.hazards[1]) == 0


def test_a_gaze_heeds_no_cover_but_needs_a_line():
    assert DrawnField().on("1|.a", foe("gazer")).end_round(MISS).needs() == [9]
    assert DrawnField().on("1#.a", foe("gazer")).intent().kind == "rest"


@pytest.mark.parametrize(("tactic", "surface"), [("spinner", "web"), ("shade", "darkness"), ("reeker", "smoke")])
def test_those_that_lay_a_surface_on_the_marked_tiles(tactic, surface):
    top = DrawnField().on("..1a", foe(tactic)).end_round(MISS)
    assert [top.ground(x, 0) for x in range(4)] == [[], [surface], [surface], [surface]]
    assert top.end_round(MISS).needs() == [9 - max(SURFACES[surface].exposes, 0)]


def test_a_shove_spoils_what_a_hazard_has_marked():
    top = pair().on("21a....", foe("spinner")).do("shove", HIT)
    assert (top.intent().kind, top.intent().tiles) == ("strike", ())


def test_the_band_follows_its_leader_and_tests_its_morale_when_that_falls():
    for seed in range(4):
        top = pair(luck=seed).on("1..a ...b 2..c", foe(), foe(), foe("leader"))
        assert len({top.intent(one).targets for one in top.hazards}) == 1
    top = DrawnField(hero("mage"), hero()).on("21a.b", foe("leader", rp=0.5), foe(morale=9))
    assert top.do("strike", [*HIT, 1, *main(9)], target=top.foe).told("news.flees")


def dragon():
    return foe("dragon", specials=[("fire", 10, 12, 1, True)])


def test_a_breath_is_rolled_ahead_marks_a_wedge_and_burns_it():
    top = pair().on("a..1. ..... ..... 2....", dragon(), early=main(10))
    caught, spared = top.heroes if top.at() in top.intent().tiles else top.heroes[::-1]
    assert (top.intent().kind, top.risk(spared).loss) == ("breath", 0)
    assert top.risk(caught).loss == pytest.approx(11 / 18 * (1 + 18) / 2)
    top.end_round(main(11, 5))
    assert (top.lost(caught), top.lost(spared), top.at(top.foe), top.ground(*top.at(caught))) == (
        5,
        0,
        (0, 0),
        ["fire"],
    )


def test_a_hero_steps_out_of_a_breath_and_it_is_spent():
    top = DrawnField().on("a..1 .... .... ....", dragon(), early=main(10)).move(0, 3).end_round()
    assert (top.lost(), top.rolls("special")) == (0, [])


def test_a_hunter_goes_past_others_to_its_quarry_but_strikes_one_who_holds_it():
    quarry = next(ability.hunts for ability in CARDS["ogre"].abilities if ability.key == "hunts")
    other = "mage" if quarry != "mage" else "elf"
    top = DrawnField(hero(other), hero(quarry)).on("1a..2", able("ogre"))
    assert top.intent().targets == (top.heroes[1],)
    top = DrawnField(hero(other), hero(quarry)).on("2...1a", able("ogre"))
    assert top.end_round(MISS).struck() == [top.hero]


def test_a_gaze_drains_as_a_blow_does():
    assert DrawnField().on("1..a", able("glumor")).end_round(HIT).told("ability.drains")


def test_a_ponderous_hazard_walks_in_even_rounds_but_does_not_strike():
    top = DrawnField().on("....1a", able("kran")).end_round(MISS).move(1, 0)
    assert (top.intent().kind, top.risk().loss, top.end_round().rolls("hit")) == ("advance", 0, [])


def test_those_who_are_called_come_when_all_have_struck():
    top = DrawnField().on(".b.. .1.a ....", able("shrieker", blows=()), able("goblur")).end_round(MISS)
    assert top.risk().loss == pytest.approx(2 * 10 / 18)
    assert (top.end_round(MISS).needs(), len(top.field.fighters)) == ([9], 3 + 2)


def test_a_hazard_that_has_lost_its_turn_calls_nobody():
    top = DrawnField().on("1a#", able("shrieker", blows=())).end_round().do("shove", [*HIT, 1])
    assert len(top.battle.hazards) == 1


@pytest.mark.parametrize(("gap", "shards"), [(1, 3), (2, 0)])
def test_shards_fly_two_tiles(gap, shards):
    top = DrawnField(hero("mage", spells=["lightning"]), hero()).on(f"2...1{'.' * gap}a#b", able("skull"), dummy())
    assert len(top.do("cast", HIT + MISS + MISS * shards).rolls("hit")) == 1 + shards


@pytest.mark.parametrize(("between", "shots"), [(".", 1), ("#", 0)])
def test_a_hazards_volley_needs_a_line(between, shots):
    top = DrawnField(hero("elf", "short_bow", supplies={"short_arrow": 5})).on(
        f"b.1.{between}.a", able("centaur"), dummy(), first=None, dice=MISS * shots
    )
    assert (len(top.rolls("hit")), top.battle.round, top.field.moves) == (shots, 0, [])


def test_a_sleeper_gives_no_free_blow_and_the_preview_of_a_hit_wakes_it():
    tops = (DrawnField(hero("warrior"), luck=seed).on("..1a", able("lion")) for seed in range(50))
    top = next(top for top in tops if top.told("ability.dozes"))
    assert (top.risk().loss, top.preview("strike").risks[top.hero].loss > 0) == (0, True)
    assert not top.move(0, 0).rolls("hit")


def test_a_special_attack_follows_a_hit_and_is_in_the_risk():
    top = DrawnField().on("1a", hazard(blows=[(1, 1)], specials=[("petrification", 10, 7)]))
    assert top.risk().chance == pytest.approx(10 / 18 * 9 / 18 * 6 / 18)
    assert top.end_round(HIT + main(10, 6)).told("news.petrified")


def test_a_surface_is_marked_in_odd_rounds_only():
    top, marked = DrawnField().on("..1a", foe("reeker")), []
    for _ in range(3):
        marked.append(bool(top.view().battle.hazards[0].intent.tiles))
        top.end_round(MISS)
    assert marked == [True, False, True]
