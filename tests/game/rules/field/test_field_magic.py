"""Spells, magic things, allies and the catapult on the field."""

import pytest
from drawn_field import CARDS, SURFACES, DrawnField, dummy, foe
from tabletop import HIT, MISS, hazard, hero, main, rules

from engine import ROOT
from game.rules.heroes.components import Companion, Companions, RiskPoints
from game.rules.magic.content import Spell
from game.rules.story.components import Named

SPELLS = rules().content[Spell]
UNRESISTED = main(1)


def caster(*spells, kind="elf"):
    return DrawnField(hero(kind, spells=spells), hero())


def test_darkness_shrouds_a_friend_from_archers_and_ends_no_battle():
    top = caster("darkness").on("21....a", foe("archer"))
    assert set(top.preview("cast", target=top.hero).tiles) >= {(0, 0), (1, 0), (2, 0)}
    top.do("cast", target=top.hero)
    assert ([top.ground(x, 0) for x in (2, 3)], top.field.acting) == ([["darkness"], []], top.hero)
    assert top.intent().kind != "shoot" or top.intent().way[-1] == (2, 0)


@pytest.mark.parametrize(("face", "stunned"), [(1, [False] * 3), (2, [True, True, False])])
def test_voice_takes_the_turn_of_a_hazard_and_its_neighbours_once_a_battle(face, stunned):
    top = caster("voice").on("21.ab.c", dummy(), dummy(), dummy())
    top.do("cast", [face], target=top.foe)
    assert [top.is_stunned(one) for one in top.hazards] == stunned
    assert not top.end_round().can("cast")


def test_voice_does_not_fool_the_huge():
    assert not caster("voice").on("21.a", hazard("hydra")).can("cast")


def test_speed_doubles_a_rounds_move_spares_free_blows_and_makes_flight_sure():
    top = DrawnField(hero("mage", spells=["speed"]), hero("warrior")).on(">.......1a2", foe(flight=())).do("cast")
    assert top.field.steps_left == 2 * 4
    assert (top.do("flee", [6]).told("news.hero_escapes") != [], top.rolls("hit")) == (True, [])
    assert top.end_round(MISS).field.steps_left == 4


def test_the_invisible_wall_stops_walkers_for_its_rounds_and_no_shot():
    top = caster("invisible_wall").on("..... 21..a ....b", foe(), foe("archer"))
    assert top.preview("cast", target=top.foe).tiles == ((3, 0), (3, 1), (3, 2))
    top.do("cast", target=top.foe)
    for _ in range(SURFACES["unseen_wall"].lasts):
        assert [roll.actor for roll in top.end_round(MISS).rolls("hit")] == [top.hazards[1]]
    assert top.intent().kind == "strike"


def test_web_covers_the_tiles_round_its_target_but_a_friends_and_a_miss_does_not_spend_it():
    top = caster("web").on("1..ab.c ..2....", *[dummy("guardian")] * 3)
    assert top.do("cast", MISS, target=top.foe).ground(3, 0) == []
    top.end_round().do("cast", [*HIT, 5, *UNRESISTED * 2], target=top.foe)
    assert [top.lost(one) for one in top.hazards] == [50, 50, 0]
    assert [top.ground(*point) for point in ((2, 0), (4, 1), (2, 1), (5, 0))] == [["web"], ["web"], [], []]
    assert not top.end_round().can("cast")


@pytest.mark.parametrize("spell", ["fear_1", "fear_2", "blindness"])
def test_a_spell_with_a_radius_falls_only_within_it(spell):
    radius = SPELLS[spell].on_the_field.radius
    top = caster(spell).on(f"21a{'.' * (radius - 1)}bc", *[dummy()] * 3)
    assert [roll.actor for roll in top.do("cast", HIT + UNRESISTED * 2, target=top.foe).rolls("luck")] == list(
        top.hazards[:2]
    )


@pytest.mark.parametrize(("spell", "ground"), [("death_ray", []), ("absolute_ray", ["fire"])])
def test_a_ray_goes_on_through_its_target_to_a_wall(spell, ground):
    top = caster(spell).on("21.a.b#c ...d....", *[dummy()] * 4)
    top.do("cast", HIT + UNRESISTED * 2, target=top.foe)
    assert (top.standing(), top.ground(4, 0)) == ([False, False, True, True], ground)


def test_lightning_and_a_fireball_set_the_ground_on_fire_but_not_under_the_party():
    top = caster("lightning").on("21.a.b", dummy(), dummy())
    top.do("cast", HIT + UNRESISTED, target=top.foe)
    assert (top.standing(), [top.ground(x, 0) for x in (2, 3)]) == ([False, True], [[], ["fire"]])
    top = caster("fireball").on("21.a.bc", *[dummy()] * 3)
    top.do("cast", HIT + main(18) + UNRESISTED * 2, target=top.foe)
    assert (top.standing(), [bool(top.ground(x, 0)) for x in range(7)]) == ([0, 0, 1], [0, 0, 1, 1, 1, 1, 0])


@pytest.mark.parametrize(("spell", "need"), [("invisibility", 17 - 3), ("blindness", 9 + 3)])
def test_a_preview_counts_what_a_spell_does_to_the_risk(spell, need):
    top = DrawnField(hero(spells=[spell])).on("1a", foe())
    assert top.preview("cast").risks[top.hero].loss == pytest.approx(2 * (19 - need) / 18)


@pytest.mark.parametrize("spell", [name for name, spell in SPELLS.items() if spell.resist or spell.on_the_field])
def test_a_preview_of_a_spell_changes_nothing(spell):
    top = caster(spell).on("21..a .....", foe())
    before = top.session.digest()
    assert spell == "recall" or top.preview("cast")
    assert top.session.digest() == before


def test_a_recalled_hazard_and_a_raised_hero_come_back_onto_free_tiles():
    top = caster("recall", "resurrection", kind="mage").on("21a..", dummy(rp=2, morale=1))
    top.fell(top.heroes[1]).do("cast", spell="resurrection")
    assert top.at(top.heroes[1]) == (0, 0)
    assert top.do("strike", [*HIT, 1, *HIT]).prompt == "pursuit"
    assert top.do("cast", HIT + UNRESISTED, spell="recall").at(top.foe) == (2, 0)


def test_a_ring_of_escape_works_from_anywhere():
    assert DrawnField(hero("elf", "magic_26")).on(">......1a", foe()).do("use").told("news.escaped")


def test_a_stake_is_driven_in_by_hand():
    assert not DrawnField(hero("elf", "stake")).on("1........a", hazard("vulin")).can("use")
    top = DrawnField(hero("elf", "stake"), hero()).on("21..a#b", hazard("vulin"), dummy())
    assert top.preview("use").way == ((2, 0), (3, 0))
    assert (top.do("use", main(8)).at(), top.standing()) == ((3, 0), [False, True])


def test_turning_and_holy_water_need_a_line():
    mage = hero("mage", "holy_water")
    near, hidden = (DrawnField(mage).on(drawing, hazard("werewolf")) for drawing in ("1..a", "1.#a"))
    assert [(top.can("turn"), top.can("use")) for top in (near, hidden)] == [(True, True), (False, False)]


def test_a_phantom_appears_beside_the_party_and_walks_up_to_strike():
    top = DrawnField(hero(spells=["phantom_1"])).on(".1..a", dummy()).do("cast")
    (phantom,) = top.battle.allies
    assert top.at(phantom) == (0, 0)
    assert [roll.actor for roll in top.do("wait", MISS * 2).rolls("hit")] == [phantom] * 2


def test_a_phantom_with_no_room_waits_off_the_field_until_there_is_some():
    top = DrawnField(hero("mage", spells=["phantom_1"])).on("1ab", dummy(rp=1), dummy()).do("cast")
    (phantom,) = top.battle.allies
    assert top.at(phantom) is None
    assert top.do("strike", [*HIT, 1]).at(phantom) is not None


def with_a_companion(top):
    def join(world):
        friend = world.spawn(Companion("guard", 8, (2, 2)), RiskPoints(40, 40), Named(CARDS["guard"].name))
        world.set(ROOT, Companions((friend,)))

    return top.arrange(join)


@pytest.mark.parametrize("first", ["party", "hazards"])
@pytest.mark.parametrize("table", [lambda: with_a_companion(DrawnField()), lambda: DrawnField(hero("elf", "warhorse"))])
def test_a_companion_or_a_warhorse_acts_before_the_heroes_choose(table, first):
    top = table().on("12..a", dummy("guardian"), first=first, dice=MISS)
    assert (top.at(top.battle.allies[0]), top.struck(), top.field.acting) == ((3, 0), [top.foe], top.hero)


def test_a_catapults_ball_falls_on_the_target_and_its_neighbours():
    gunner = hero("warrior", "catapult", "horse", "cart", supplies={"catapult_ball": 1})
    top = DrawnField(gunner, hero()).on("21...ab.c", *[dummy()] * 3)
    assert top.preview("shoot", target=top.foe).tiles == ((4, 0), (5, 0), (6, 0))
    assert top.do("shoot", [6, *MISS * 2], target=top.foe).struck() == list(top.hazards[:2])


def test_the_preview_of_a_cure_counts_the_rp_that_it_gives():
    top = caster("panacea").on("1a", foe())
    top.wound(top.hero, 2)
    # AC 8 is hit on 9 to 18, and the blow deals 2 RP.
    assert top.preview("wait").risks[top.hero].chance == 10 / 18
    assert top.preview("cast", spell="panacea").risks[top.hero].chance == 0
