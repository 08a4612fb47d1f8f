"""Each surface, and what they do to each other."""

import pytest
from drawn_field import CARDS, SURFACES, DrawnField, able, dummy, foe, least
from tabletop import HIT, MISS, hazard, hero

from game.rules.combat.components import Out

FAR_OFF = "#a"
"""A hazard behind a wall, to keep a battle going."""


def pair():
    return DrawnField(hero("warrior"), hero())


def test_nobody_walks_into_deep_ground_but_shots_pass_over_it():
    top = DrawnField(hero("elf", "short_bow", supplies={"short_arrow": 5})).on("1~Oa", foe())
    assert (top.moves(), top.intent().kind, top.do("shoot", MISS).needs()) == (set(), "rest", [9])


def test_a_small_hazard_drowns_and_gives_its_xp_to_the_shover():
    top = pair().on("21a~#b", foe(), dummy())
    assert top.offer("shove").tags == ("drowns",)
    assert (top.do("shove", HIT).standing(), top.xp()) == ([False, True], 60)


def test_a_preview_of_a_drowning_counts_the_drowned_no_more():
    top = DrawnField(hero("warrior")).on("b1a~", able("goblur"), able("goblur"))
    preview = top.preview("shove", target=top.foe)
    assert list(preview.intents) == [top.hazards[1]]
    assert preview.risks[top.hero].loss == pytest.approx(2 * 10 / 18)


@pytest.mark.parametrize(("mark", "surface"), [("~", "deep_water"), ("O", "pit")])
def test_a_large_hazard_is_hurt_loses_a_turn_and_climbs_out(mark, surface):
    assert CARDS["hydra"].hd > SURFACES["deep_water"].drowns
    top = DrawnField().on(f"1a{mark}{mark}", hazard("hydra", blows=[(2, 2)])).do("shove", [*HIT, 1])
    assert (top.at(top.foe), top.lost(top.foe), top.rolls("hit")) == ((2, 0), least(surface), [])
    assert (top.end_round(MISS).at(top.foe), top.struck()) == ((1, 0), [top.hero])


def test_nobody_in_deep_ground_is_shoved_deeper():
    assert not DrawnField().on("1aOOO", dummy()).do("shove", [*HIT, 1]).can("shove")
    top = DrawnField().on("~~~1a", foe()).end_round([*HIT, 1])
    assert (top.at(), top.lost(), top.intent().kind) == ((2, 0), least("deep_water"), "strike")


def test_a_hero_in_the_water_is_hurt_once_and_can_strike_or_climb_out():
    top = DrawnField().on("~1a ~..", foe()).end_round([*HIT, 1])
    assert top.can("strike")
    assert (1, 1) in top.moves()
    assert top.end_round(MISS).lost() == least("deep_water")


def test_mire_takes_two_steps_from_either_side():
    top = DrawnField(hero("warrior")).on("1%%%%%%%%%a", foe())
    assert (top.moves(), top.intent().way) == ({(1, 0), (2, 0)}, ((9, 0), (8, 0)))


def test_on_ice_a_shove_is_four_easier_and_slides_to_the_end():
    top = pair().on("21a====..", dummy(), under={"a": "="}).do("shove", HIT)
    assert (top.needs("shove"), top.at(top.foe)) == ([7 - 4], (7, 0))


def test_fire_burns_on_entry_and_as_the_round_ends():
    top = DrawnField().on("1." + FAR_OFF, dummy()).lay("fire", (1, 0))
    assert top.move(1, 0, [1]).lost() == least("fire")
    assert top.end_round([1]).lost() == 2 * least("fire")


def test_a_ward_against_fire_spends_a_use_for_each_burn():
    top = DrawnField(hero(spells=["ward_fire"])).on("1." + FAR_OFF, dummy()).lay("fire", (1, 0))
    assert top.preview("move", x=1, y=0).risks[top.hero].loss == 0
    assert (top.move(1, 0).end_round().lost(), top.uses("ward_fire")) == (0, 5 - 2)


def test_hazards_keep_out_of_fire_and_leave_it():
    assert DrawnField().on("1.a", foe()).lay("fire", (1, 0)).intent().kind == "rest"
    top = DrawnField().on("1a ..", foe()).lay("fire", (1, 0)).end_round(MISS)
    assert (top.at(top.foe)[1], top.lost(top.foe)) == (1, 0)


def test_fire_spreads_a_tile_a_round_and_leaves_smoke_and_then_ash():
    top = DrawnField().on("1.,,,." + FAR_OFF, dummy()).lay("fire", (2, 0))
    assert top.end_round().ground(2, 0) == ["ash", "fire"]
    assert [top.ground(x, 0) for x in (1, 3, 4)] == [[], ["ash", "fire"], ["tinder"]]
    for _ in range(SURFACES["fire"].lasts - 1):
        top.end_round()
    assert top.ground(2, 0) == ["ash", "smoke"]
    for _ in range(SURFACES["smoke"].lasts):
        top.end_round()
    assert (top.ground(2, 0), top.ground(5, 0)) == (["ash"], [])


@pytest.mark.parametrize(
    ("mark", "ground"), [("%", ["mud", "smoke"]), ("=", ["mud"]), ("~", ["deep_water"]), ("&", ["ash", "fire"])]
)
def test_what_a_fire_becomes(mark, ground):
    assert DrawnField().on(f"1{mark}{FAR_OFF}", dummy()).lay("fire", (1, 0)).ground(1, 0) == ground


@pytest.mark.parametrize("mark", "%=")
def test_a_casters_fire_is_no_risk_on_mire_or_ice(mark):
    top = DrawnField().on("1..a", foe("caster"), under={"1": mark})
    assert top.risk().loss == pytest.approx(2 * 10 / 18)
    assert top.end_round(MISS).lost() == 0


def test_a_hazard_that_burns_gives_its_xp_to_the_nearest_hero():
    top = pair().on("2.1a#b", dummy(rp=0.5), dummy()).lay("fire", (3, 0)).end_round([1])
    assert (top.world.get(top.foe, Out).reason, [top.xp(one) for one in top.heroes]) == ("slain", [60, 0])


def test_a_hazard_that_the_ground_kills_in_its_own_turn_wounds_nobody_with_shards():
    top = DrawnField(hero("warrior")).on("1a#b", able("stilin", blows=(), rp=0.5), dummy()).lay("fire", (1, 0))
    assert top.risk().loss == 0
    assert (top.end_round([1]).standing(), top.rolls("hit")) == ([False, True], [])


def test_smoke_stops_shots_and_spells_and_hinders_blows():
    top = DrawnField(hero("elf", "short_bow", supplies={"short_arrow": 5}, spells=["weakness"])).on(
        "1.a", foe("archer")
    )
    top.lay("smoke", (1, 0))
    assert (top.can("shoot"), top.can("cast")) == (False, False)
    assert top.do("strike", MISS + MISS).needs() == [9 + 2, 9]


def test_darkness_hides_from_afar_and_fire_lights_it():
    top = DrawnField(hero("elf", "short_bow", supplies={"short_arrow": 5}), hero()).on("1..a2", dummy(), dark=True)
    assert not top.can("shoot")
    assert top.do("throw_torch", x=2, y=0).do("strike", MISS).needs() == [9]
    assert DrawnField().on("1a", dummy(), dark=True).do("strike", MISS).needs() == [9 + 2]


def test_a_web_holds_hinders_exposes_and_burns():
    top = DrawnField().on("1..a", foe()).lay("web", (3, 0))
    assert top.intent().kind == "rest"
    assert top.do("strike", MISS + MISS).needs() == [9 - 2, 9 + 2]
    top = DrawnField().on("1...." + FAR_OFF, dummy()).lay("web", (2, 0), (3, 0))
    assert top.moves() == {(1, 0), (2, 0)}
    assert top.lay("fire", (2, 0)).end_round().ground(3, 0) == ["ash", "fire"]


def test_a_loose_thing_topples_over_two_tiles():
    top = pair().on("21.&abc", dummy(), dummy(), dummy())
    assert top.preview("topple").tiles == ((3, 0), (4, 0), (5, 0))
    top.do("topple", [1, 1])
    assert [(top.lost(one), top.is_stunned(one)) for one in top.hazards] == [(least("loose"), True)] * 2 + [(0, False)]
    assert (top.at(), top.tile(3, 0)) == ((2, 0), "rubble")


def test_nothing_is_toppled_onto_a_friend_or_onto_nobody():
    assert not pair().on("1&a2", dummy()).can("topple")
    assert not pair().on("21&..a", dummy()).can("topple")


def test_a_toppled_flame_sets_its_tiles_on_fire_as_the_preview_knows():
    top = pair().on("21*a.b", foe(), foe())
    intents = top.preview("topple").intents
    top.do("topple", [1])
    assert [top.ground(x, 0) for x in (2, 3, 4)] == [["fire"]] * 3
    assert intents == {one: top.intent(one) for one in top.hazards}


def test_no_wall_is_laid_on_a_fighter():
    top = DrawnField().on("1.a", dummy()).lay("unseen_wall", (0, 0), (1, 0))
    assert [top.ground(x, 0) for x in (0, 1)] == [[], ["unseen_wall"]]


def test_what_is_proof_against_weapons_is_proof_against_the_ground():
    top = pair().on("21aO", dummy(ac=-3)).do("shove", HIT)
    assert (top.lost(top.foe), top.is_stunned()) == (0, True)
