"""Section 5: all 46 spells. The five wards are in test_luck.py, and `identify` in test_goods.py."""

import pytest
from tabletop import HIT, MISS, Tabletop, hazard, hero, main, rules

from game.rules.castle.components import At, Chest, Door
from game.rules.land.components import Foreseen, Met, Stop, Whereabouts
from game.rules.magic.content import Spell

SPELLS = {
    1: "light 5, darkness 5, voice 5, recall 5 ⚔, initiative 10",
    2: "unlock ∞, speed 5, ward_paralysis 5, ward_poison 5",
    3: "ward_acid_gas 5, dexterity_1 2, identify ∞",
    4: "panacea 1, strength 2, ward_petrification 5, gold_1 1",
    5: "invisibility 3, phantom_1 1, weakness ∞ ⚔, invisible_wall 3, fear_1 1 ⚔, flying_shield ∞",
    6: "web ∞ ⚔, ward_fire 5, dexterity_2 2, phantom_2 1, gold_2 1, fear_2 1 ⚔",
    7: "restoration 2, greater_invisibility 5, gold_3 1, might 3",
    8: "dexterity_3 3, phantom_3 1, lightning 3 ⚔, staff_of_wisdom ∞",
    9: "blindness 3 ⚔, vital_formula 1",
    10: "gold_4 1, death_ray 2 ⚔, life_formula 1",
    11: "unpetrify 1, gold_5 1, absolute_ray 3 ⚔, fireball 3 ⚔",
    12: "resurrection 1",
}
ROWS = [(level, *spell.split()) for level, spells in SPELLS.items() for spell in spells.split(", ")]
ESCAPES_AT = {1: 12, 5: 12, 6: 13, 8: 14, 9: 14, 10: 15, 11: 15}
AIMED = {row[1]: 16 if row[1] == "fireball" else ESCAPES_AT[row[0]] for row in ROWS if row[-1] == "⚔"}


def caster(spell, *items, kind="elf", **numbers):
    return Tabletop(hero(kind, *items, spells=[spell], **numbers))


def test_the_table_has_46_spells_with_these_levels_and_uses():
    table = Tabletop(hero(spells=[row[1] for row in ROWS]))
    assert len(ROWS) == len(rules().content[Spell]) == 46
    shown = [(spell.level, spell.id, str(spell.uses or "∞")) for spell in table.sheet().spells]
    assert shown == [row[:3] for row in ROWS]


@pytest.mark.parametrize("spell", AIMED)
def test_a_spell_at_hazards_replaces_a_blow_needs_a_hit_and_allows_a_luck_roll(spell):
    table = caster(spell, "short_sword", strength=18).fight(hazard(rp=12, morale=1), hazard("guard", ac=8))
    table.do("strike", dice=[*HIT, 6, *HIT])
    uses, victims = table.uses(spell), {"web": [1], "fireball": main(1)}.get(spell, [])
    assert not table.do("cast", dice=main(8)).rolls("luck")
    assert (table.uses(spell), table.battle.round) == (uses, 3)
    table.do("cast", dice=[*main(9), *victims, *main(AIMED[spell])])
    assert [(roll.need, roll.success) for roll in table.rolls("luck")] == [(AIMED[spell], True)]
    assert (table.uses(spell), table.standing()) == (uses and uses - 1, [False, True])


def test_a_spells_hit_has_the_class_bonus_only_and_starts_from_18_against_ac_minus_3():
    table = caster("lightning", "silver_dagger", kind="mage", strength=18, dexterity=18).fight(hazard("trurl", ac=-3))
    assert table.offer("cast").odds.need == 18 - 2
    assert table.do("cast", dice=main(16, 1)).prompt == "travelling"


def test_other_spells_cost_no_action_one_a_round():
    table = Tabletop(hero(spells=["strength", "invisibility"])).fight(hazard()).do("cast", spell="strength")
    assert (table.battle.round, table.can("strike"), table.can("cast")) == (1, True, False)
    assert table.do("wait").can("cast", spell="invisibility")


def test_a_spell_is_offered_only_where_it_has_an_effect():
    table = Tabletop(hero(spells=[row[1] for row in ROWS]))
    useful = {"flying_shield", "staff_of_wisdom", "vital_formula", "life_formula", *(f"gold_{n}" for n in range(1, 6))}
    assert {offer.command["spell"] for offer in table.offers("cast")} == useful


@pytest.mark.parametrize("moment", ["leap", "outpost", "dice", "meeting"])
def test_a_spell_can_be_cast_in_the_middle_of_anything(moment):
    table = caster("panacea", coins=10)
    prompt = table.wound(table.hero, 1).scene(moment, dice=[1] * (moment == "meeting")).prompt
    assert (table.do("cast").rp(), table.prompt) == (20, prompt)


def test_light():
    table = caster("light").enter()
    assert not table.can("cast")
    assert "".join(table.go_to("cellar").view().map.lit).count("1") == 9
    assert "".join(table.do("cast").view().map.lit).count("1") >= 9 * 9


@pytest.mark.parametrize("spell", ["darkness", "speed", "invisible_wall"])
def test_the_party_escapes_even_where_no_flight_is_allowed(spell):
    table = Tabletop(hero(spells=[spell]), hero()).fight(hazard(flight=())).do("cast")
    assert (table.prompt, len(table.told("news.escaped"))) == ("travelling", 1)


@pytest.mark.parametrize(("face", "escapes"), [(1, False), (2, True), (3, True)])
def test_voice_fails_one_time_in_three(face, escapes):
    table = caster("voice").fight(hazard()).do("cast", dice=[face])
    assert (table.rolls("escape")[0].sides, not table.battle, table.uses("voice")) == ((3,), escapes, 4)


def test_recall_brings_back_even_the_last_hazard():
    table = caster("recall", "short_sword").fight(hazard(rp=7, morale=1)).do("strike", dice=[*HIT, 6, *HIT])
    assert table.do("cast", dice=main(18, 11)).standing() == [True]
    assert table.do("strike", dice=HIT).xp() == 60


def test_initiative():
    table = caster("initiative").fight(hazard(blows=[(1, 1)]), first=None).do("cast")
    assert (table.battle.round, table.rolls("initiative"), table.rolls("hit")) == (1, [], [])


def test_unlock_opens_a_chest_and_a_door_and_finds_a_secret_one():
    table = caster("unlock").enter().walk_up_to("box").do("cast")
    assert (table.world.every(Chest)[0][1].is_open, table.coins()) == (True, 50)
    door, at = next((one, table.world.get(one, At)) for one, door in table.world.every(Door) if door.kind == "locked")
    assert table.do("walk", x=at.x, y=at.y).told("news.door_locked")
    assert table.do("cast", target=door).world.get(door, Door).kind == "door"
    assert table.go_to("hall").told("news.secret_door")
    assert not table.rolls("secret_door")


@pytest.mark.parametrize(
    ("spell", "quality", "by"),
    [
        ("dexterity_1", "dexterity", 2),
        ("dexterity_2", "dexterity", 3),
        ("dexterity_3", "dexterity", 3),
        ("strength", "strength", 2),
        ("might", "strength", 5),
    ],
)
def test_a_quality_is_raised_for_a_battle(spell, quality, by):
    table = caster(spell, **{quality: 12}).fight(hazard(ac=8)).do("cast")
    bonus = 2 if by == 5 else 1
    assert {one.id: one.score for one in table.sheet().qualities}[quality] == 12 + by
    assert (table.sheet().ac, table.offer("strike").odds.need) == (
        (8, 9 - bonus) if quality == "strength" else (8 - bonus, 9)
    )
    assert {one.id: one.score for one in table.do("flee", dice=[1]).sheet().qualities}[quality] == 12


def test_a_spell_can_pass_18_with_the_modifier_of_18():
    strength = caster("might", strength=17).fight(hazard()).do("cast").sheet().qualities[0]
    assert (strength.score, strength.modifier) == (22, 3)


@pytest.mark.parametrize("spell", ["panacea", "restoration"])
def test_full_healing_of_any_living_hero(spell):
    table = Tabletop(hero(spells=[spell]), hero(rp=33), hero())
    table.wound(table.heroes[1], 0.5).fell(table.heroes[2])
    assert [offer.command["target"] for offer in table.offers("cast")] == [table.heroes[1]]
    assert table.do("cast").rp(table.heroes[1]) == 33


@pytest.mark.parametrize(("number", "coins"), [(1, 500), (2, 1000), (3, 2000), (4, 5000), (5, 10_000)])
def test_gold_never_comes_back(number, coins):
    table = caster(f"gold_{number}", coins=5).do("cast")
    assert table.sheet().conjured_coins == coins
    assert table.scene("inn").uses(f"gold_{number}") == 0


@pytest.mark.parametrize("spell", ["invisibility", "greater_invisibility"])
@pytest.mark.parametrize(
    ("gear", "dexterity", "ac", "invisible"),
    [
        ((), 3, 11, 3),
        ((), 8, 9, 3),
        ((), 10, 8, 3),
        (("leather",), 10, 7, 2),
        (("silvered_leather",), 10, 6, 2),
        (("iron_mail",), 10, 5, 1),
        (("silver_mail",), 10, 4, 1),
        (("cuirass",), 10, 3, 0),
        (("plate",), 10, 2, 0),
        (("plate",), 13, 1, 0),
        (("plate",), 16, 0, -1),
        (("plate",), 18, -1, -2),
        (("plate", "shield"), 18, -2, -3),
        (("plate", "magic_37"), 18, -3, -3),
        (("magic_42", "magic_37"), 18, -4, -4),
    ],
)
def test_invisibility_for_a_battle(spell, gear, dexterity, ac, invisible):
    table = caster(spell, *gear, kind="warrior", dexterity=dexterity).fight(hazard()).do("cast")
    assert (table.sheet().ac, table.do("flee", dice=[1]).sheet().ac) == (invisible, ac)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_phantoms_have_the_casters_present_rp_and_ac(count):
    table = caster(f"phantom_{count}", "cuirass")
    allies = table.wound(table.hero, 7).fight(hazard()).do("cast").view().battle.allies
    assert [(ally.rp, ally.max_rp, ally.ac) for ally in allies] == [(7, 7, 3)] * count


def test_a_phantom_strikes_as_its_caster_earns_half_xp_and_lasts_one_battle():
    table = caster("phantom_1", "long_sword", kind="warrior", strength=16).fight(hazard(rp=7, xp=75)).do("cast")
    (phantom,) = table.battle.allies
    table.do("wait", dice=[*main(6), 6])
    assert [(roll.actor, roll.need) for roll in table.rolls("hit")] == [(phantom, 9 - 1 - 2)]
    assert (table.xp(), table.world.exists(phantom), table.count("long_sword")) == (37, False, 1)


def test_weakness_makes_ac_2_worse_once_and_leaves_trurl_proof():
    table = caster("weakness").fight(hazard(ac=2)).do("cast", dice=main(18, 1))
    assert (table.offer("strike").odds.need, table.can("cast")) == (13, False)
    assert not caster("weakness").fight(hazard("trurl", ac=-3)).do("cast", dice=main(18, 1)).can("strike")


@pytest.mark.parametrize(
    ("spell", "most", "xp_each"),
    [("fear_1", 10, 0), ("fear_2", 20, 0), ("lightning", 1, 21), ("death_ray", 5, 12), ("absolute_ray", 5, 12)],
)
def test_spells_that_rid_the_party_of_up_to_so_many(spell, most, xp_each):
    table = caster(spell).fight(*[hazard(xp=64)] * 21).do("cast", dice=HIT + MISS * most)
    assert (table.standing().count(False), table.xp()) == (most, most * xp_each)


def test_up_to_is_chosen_and_each_victim_rolls_for_itself():
    table = caster("death_ray").fight(*[hazard()] * 5)
    table.do("cast", target=table.hazards[4], count=3, dice=main(18, 14, 15, 14))
    assert table.standing() == [True, False, True, True, False]


@pytest.mark.parametrize("rolled", [1, 18])
def test_fireball_destroys_1_to_18_for_no_xp(rolled):
    table = caster("fireball").fight(*[hazard()] * 19).do("cast", dice=main(18, rolled) + main(15) * rolled)
    assert (table.standing().count(False), table.xp()) == (rolled, 0)


def test_web_halves_the_rp_of_1_to_5_once_and_halves_their_xp():
    table = caster("web", "short_sword").fight(*[hazard(rp=9, xp=75)] * 6).do("cast", dice=[*HIT, 6, 5, *main(12) * 5])
    assert [table.rp(one) for one in table.hazards] == [4.5] * 5 + [9]
    assert [offer.command["target"] for offer in table.offers("cast")] == [table.hazards[5]]
    assert table.do("strike", dice=[*HIT, 5]).xp() == 37


def test_blindness_makes_ac_3_better_against_up_to_10_and_leaves_two_thirds_xp():
    table = caster("blindness", "short_sword").fight(*[hazard(rp=1, xp=100, blows=[(1, 1)])] * 11)
    table.do("cast", dice=HIT + main(13) * 10 + MISS * 11)
    assert [roll.need for roll in table.rolls("hit")[1:]] == [12] * 10 + [9]
    assert table.do("strike", dice=HIT).xp() == 66


def test_the_flying_shield_holds_10000_even_in_a_castle_and_there_is_only_one():
    table = caster("flying_shield").do("cast").enter()
    assert (table.sheet().capacity, table.can("cast")) == (100 + 10_000, False)


def test_the_staff_names_the_hazard_in_the_next_room():
    table = caster("staff_of_wisdom").enter().do("cast")
    assert [[name.id for name in line.args["hazards"]] for line in table.told("news.foreseen")] == [
        ["hazards.warg.name"]
    ]
    assert len(table.told("news.foreseen_clear")) == 3


def test_the_staff_names_what_is_then_met_on_the_road():
    table = caster("staff_of_wisdom").do("cast")
    roads = table.world.get(table.the(Whereabouts).stop, Stop).roads
    assert all(table.world.has(stop, Foreseen) for stop in roads)
    table.arrange(lambda world: world.set(roads[0], Foreseen("trial_purse"))).do("cast")
    assert table.told("news.foreseen")[0].args["hazards"][0].id == "hazards.warg.name"
    assert table.do("go", to=roads[0]).the(Met).encounters == ("trial_purse",)


@pytest.mark.parametrize(("spell", "rp"), [("vital_formula", 8), ("life_formula", 15)])
def test_a_formula_adds_rp_and_raises_the_maximum_once_a_pick(spell, rp):
    table = caster(spell, coins=5)
    sheet = table.wound(table.hero, 18).do("cast").sheet()
    assert (sheet.rp, sheet.max_rp) == (18 + rp, 18 + rp)
    sheet = table.scene("inn").wound(table.hero, 20).do("cast").sheet()
    assert (sheet.rp, sheet.max_rp) == (18 + rp, 18 + rp)


@pytest.mark.parametrize(("spell", "who"), [("unpetrify", 1), ("resurrection", 2)])
def test_the_fallen_are_brought_back_even_by_the_book(spell, who):
    table = Tabletop(hero(spells=[spell]), hero(), hero(), preset="book")
    table.fell(table.heroes[1], "petrified").fell(table.heroes[2])
    assert [offer.command["target"] for offer in table.offers("cast")] == [table.heroes[who]]
    assert not table.do("cast").sheet(who).fallen


def test_a_dead_mage_does_not_raise_himself():
    table = Tabletop(hero(spells=["resurrection"]), hero())
    assert not table.fell(table.hero).can("cast")
