"""Section 8: the hundred cards, what is known of them, and their abilities."""

from fractions import Fraction

import pytest
from tabletop import HIT, MISS, Tabletop, hazard, hero, main, rules

from game.rules.combat.abilities.components import Asleep
from game.rules.combat.abilities.content import Ability, Calls
from game.rules.combat.blows.armour_class import armour_class
from game.rules.combat.components import Hazard
from game.rules.combat.content import Card
from game.rules.heroes.components import Scores
from game.rules.land.content import Appearance
from game.ui.window.look.typeface import TYPEFACE

CARDS = rules().content[Card]
IN_ORDER = """
crusader bandit guard human warg goblur glok gnoll kobold ort troll white_dragon black_dragon red_dragon gold_dragon
stone_dragon werewolf wereboar werebear weretiger ghoul zombie necrophage skeleton spectre skull atlas bargul
blackwiring blembia hairy_man vakhnal volkolak vulin galur giant_bees hydra glazgor glumor gnum gurvin gurf danav dark
drong durgaf unicorn iron_statue green_ape gold_serpent gold_minotaur stone_statue stone_python kvant centaur klurk kor
ogre_king kran krank red_ape krigler shrieker lion flying_moray clinger ogre grizzly living_sword sea_serpent
invisible_one crab_spider underground_monster hornbird rakshasa ruster rong mouth rudra rular sabre_tooth skvar stakeys
stilin stinking groan strig taurt shadow throne trurl foerbart frankenstein ful furon cyclops jaw black_mage black_bear
pixie
"""
KINDS = {
    "stone": "stone_statue stone_python stone_dragon iron_statue",
    "were": "werewolf wereboar werebear weretiger volkolak",
    "undead": "ghoul zombie necrophage skeleton spectre skull vulin",
    "animal": "lion grizzly black_bear sabre_tooth giant_bees strig kran volkolak groan flying_moray sea_serpent "
    "unicorn",
}
SWORDSMAN = hero("elf", "short_sword")
ARCHER = hero("elf", "short_sword", "short_bow", supplies={"short_arrow": 9})
ONE = [(1, 1)]


def able(card, **numbers):
    """A dummy that keeps its card's abilities."""
    return hazard(card, abilities=CARDS[card].abilities, **numbers)


def needs(table):
    return [roll.need for roll in table.rolls("hit")]


def facts(table, number=0):
    return [fact.id for fact in table.view().battle.hazards[number].facts]


def is_asleep(table):
    return table.world.has(table.hazards[0], Asleep)


def test_there_are_a_hundred_under_their_printed_numbers():
    assert {name: card.number for name, card in CARDS.items()} == {
        name: number for number, name in enumerate(IN_ORDER.split(), 1)
    }


def test_each_has_a_look_of_its_own_that_the_font_can_draw():
    looks = [rules().content[Appearance][name] for name in CARDS]
    assert len({(look.glyph, look.colour) for look in looks}) == 100
    assert [look.glyph for look in looks if not TYPEFACE.has(look.glyph)] == []


@pytest.mark.parametrize("kind", KINDS)
def test_kinds(kind):
    assert {name for name, card in CARDS.items() if kind in card.kinds} == set(KINDS[kind].split())


def test_the_printed_numbers():
    skeleton = CARDS["skeleton"]
    assert (CARDS["warg"].xp, CARDS["kobold"].xp, CARDS["trurl"].ac) == (30, 70, -3)
    assert [attack.damage for attack in skeleton.attacks] == [(1, 2), (1, 2)]
    assert [(one.harm, one.trigger, one.luck) for one in skeleton.specials] == [("paralysis", 14, 10)]


def test_the_known_special_attacks():
    known = {
        "crab_spider": "poison", "ghoul": "paralysis", "blembia": "acid", "dark": "gas", "foerbart": "fire",
        "clinger": "engulfing",
    }  # fmt: skip
    assert {name: CARDS[name].specials[0].harm for name in known} == known


@pytest.mark.parametrize("colour", ["white", "black", "red", "gold", "stone"])
def test_every_dragon_breathes_on_the_whole_party_three_times(colour):
    (breath,) = CARDS[f"{colour}_dragon"].specials
    assert (breath.harm in ("acid", "fire", "gas"), breath.times, breath.whole_party) == (True, 3, True)


@pytest.mark.parametrize("card", ["hornbird", "frankenstein", "jaw"])
def test_three_leave_a_horn(card):
    assert Tabletop(SWORDSMAN).fight(able(card, rp=1)).do("strike", dice=[*HIT, 1]).count("horn") == 1


def test_nobody_who_is_called_leaves_anything_to_sell():
    calls = [ability for card in CARDS.values() for ability in card.abilities if isinstance(ability, Calls)]
    assert {CARDS[name].drops for ability in calls for name in ability.calls} == {()}


def test_every_ability_is_on_a_card_and_has_its_wording():
    keys, wording = set(rules().registry.behaviours[Ability]), rules().catalogue.wording["en"]
    assert {ability.key for card in CARDS.values() for ability in card.abilities} == keys
    assert {f"{part}.{key}" for key in keys for part in ("fact", "ability")} <= wording.keys()


@pytest.mark.parametrize("card", IN_ORDER.split())
def test_each_fights_a_mixed_party_and_all_that_is_said_can_be_read(card):
    mage = hero("mage", "silver_dagger", spells=["phantom_1"], rp=60)
    table = Tabletop(mage, ARCHER, hero("warrior", "plate", "battle_axe", "warhorse", coins=90, rp=60), seed=card)
    said = [line.text for line in table.fight(*[(card, CARDS[card], 20)] * 2, first=None).news]
    said += table.view().battle.hazards[0].facts
    table.do("cast")
    for _ in range(6):
        if table.battle and table.can("auto"):
            said += [line.text for line in table.do("auto", rounds=1).news]
    phrases = [rules().catalogue.phrase(line, language) for line in said for language in ("en", "ru")]
    assert [one for one in phrases if "_" in one or "weapons." in one or "fact." in one] == []


def test_a_closed_card_shows_each_ability_once_it_has_been_seen():
    table = Tabletop(ARCHER, cards="closed").fight(able("stone_statue"))
    assert facts(table) == []
    table.do("shoot", dice=[*HIT, 2])
    assert {"fact.half_from", "fact.hurt_by", "fact.keen"}.intersection(facts(table)) == {"fact.half_from"}


@pytest.mark.parametrize("victim", [hero(), hero("warrior", "plate", "shield")])
def test_the_foerbart_hits_at_14_whatever_the_armour_or_the_company(victim):
    table = Tabletop(victim).fight(able("foerbart", blows=ONE), able("throne"), first="hazards", dice=MISS)
    assert needs(table) == [14]


def test_keen_is_a_bonus_to_hit_that_the_log_names_once():
    table = Tabletop(hero()).fight(able("ghoul", blows=ONE * 2), first="hazards", dice=MISS * 2)
    assert (needs(table), len(table.told("ability.keen"))) == ([7, 7], 1)


@pytest.mark.parametrize(("count", "need"), [(1, 9), (3, 7), (6, 6)])
def test_a_swarm_hits_more_easily_the_more_there_are(count, need):
    assert set(needs(Tabletop(hero()).fight(*[able("goblur", blows=ONE)] * count, first="hazards"))) == {need}


def test_a_leader_emboldens_the_others_while_it_stands():
    table = Tabletop(SWORDSMAN).fight(able("throne", rp=1), hazard(blows=ONE), first="hazards", dice=MISS)
    assert needs(table) == [6]
    assert needs(table.do("strike", target=table.hazards[0], dice=[*HIT, 1, *MISS]))[-1] == 9


def test_rage_begins_after_the_turn_in_which_it_is_wounded():
    table = Tabletop(SWORDSMAN).fight(able("grizzly", blows=ONE)).do("strike", dice=[*HIT, 1, *HIT])
    assert (needs(table)[-1], table.rp()) == (9, 19)
    assert (needs(table.do("wait", dice=HIT)), table.rp()) == ([7], 16)


def test_what_eludes_a_weapon_shows_in_the_odds():
    table = Tabletop(ARCHER).fight(able("flying_moray"))
    assert (table.offer("strike").odds.need, table.offer("shoot").odds.need) == (12, 9)
    assert Tabletop(hero(spells=["web"])).fight(able("unicorn")).offer("cast").odds.need == 15


def test_a_hunter_strikes_only_at_its_quarry():
    table = Tabletop(hero(), hero("warrior")).fight(able("crusader", blows=ONE * 9), first="hazards")
    assert {roll.target for roll in table.rolls("hit")} == {table.heroes[1]}


@pytest.mark.parametrize(
    ("card", "weapon", "dealt"),
    [
        ("jaw", "spear", 2 + 2), ("jaw", "dagger", 1), ("dark", "gold_dagger", 1 + 4),
        ("spectre", "silver_dagger", 1 + 4), ("spectre", "short_sword", 0.5),
        ("iron_statue", "long_sword", 0), ("galur", "throwing_axe", 0),
    ],
)  # fmt: skip
def test_some_weapons_deal_more_some_half_and_some_nothing(card, weapon, dealt):
    table = Tabletop(hero("warrior", weapon), cards="closed").fight(able(card))
    table.do("shoot" if weapon == "throwing_axe" else "strike", dice=[*HIT, 1])
    assert table.rp(table.hazards[0]) == 100 - dealt


def test_a_party_with_nothing_but_useless_weapons_may_break_off():
    table = Tabletop(SWORDSMAN).fight(able("iron_statue", flight=()))
    assert (table.can("strike"), table.can("auto"), table.can("break_off")) == (False, False, True)
    table = Tabletop(ARCHER).fight(able("iron_statue"))
    assert (table.can("shoot"), table.can("break_off")) == (True, False)


@pytest.mark.parametrize("card", KINDS["were"].split())
def test_a_silver_dagger_can_slay_a_werebeast_outright(card):
    table = Tabletop(hero("elf", "silver_dagger")).fight(able(card))
    assert table.do("strike", dice=[*HIT, 1, *MISS]).standing() == [True]
    assert (table.do("strike", dice=[*HIT, 1, *HIT]).battle, table.xp()) == (None, 60)


def test_three_hits_by_a_kvant_cost_1_rp():
    assert {attack.damage for attack in CARDS["kvant"].attacks} == {(2, 2)}
    table = Tabletop(hero()).fight(able("kvant", blows=ONE))
    assert [table.do("wait", dice=HIT).rp() for _ in range(6)] == [20, 20, 19, 19, 19, 18]


@pytest.mark.parametrize(("face", "left"), [(1, 950), (6, 700)])
def test_a_rudra_drains_50_to_300_xp(face, left):
    table = Tabletop(hero()).award(1000).fight(able("rudra", blows=ONE), first="hazards", dice=[*HIT, face])
    assert table.xp() == left


def test_a_shadow_drains_1_strength_for_good_and_only_once():
    table = Tabletop(hero()).fight(able("shadow", blows=ONE * 2), first="hazards", dice=HIT * 2).do("flee", dice=[1])
    assert (table.battle, table.world.get(table.hero, Scores).strength) == (None, 9)


def test_a_lesser_drain_waits_for_the_end_of_the_blows_and_ends_with_the_battle():
    table = Tabletop(hero()).fight(able("glumor", blows=ONE), hazard(blows=ONE), first="hazards", dice=HIT + MISS)
    assert (needs(table)[-1], armour_class(table.world, table.hero)) == (9, 9)
    assert armour_class(table.do("flee", dice=[1]).world, table.hero) == 8


@pytest.mark.parametrize(("armour", "rusted", "whole"), [("plate", 6, 2), ("leather", 8, 7)])
def test_rust_has_a_limit_and_ends_with_the_battle(armour, rusted, whole):
    table = Tabletop(hero("warrior", armour)).fight(able("ruster", blows=ONE * 6), first="hazards", dice=HIT * 6)
    assert armour_class(table.world, table.hero) == rusted
    assert armour_class(table.do("flee", dice=[1]).world, table.hero) == whole


def test_stolen_coins_come_back_when_the_thief_is_slain():
    thief = able("glok", rp=1, blows=ONE * 3)
    table = Tabletop(hero("elf", "dagger", coins=15)).fight(thief, first="hazards", dice=HIT * 3)
    assert table.coins() == 0
    assert table.do("strike", dice=[*HIT, 1]).coins() == 15


def test_what_feeds_regains_what_it_deals_up_to_its_own_rp():
    table = Tabletop(SWORDSMAN).fight(able("strig", blows=[(3, 3)]))
    assert table.do("strike", dice=[*HIT, 5, *HIT]).rp(table.hazards[0]) == 98
    assert table.do("wait", dice=HIT).rp(table.hazards[0]) == 100


def test_regeneration_runs_out():
    table = Tabletop(hero()).fight(able("troll"))
    table.wound(table.hazards[0], 60)
    assert [table.do("wait").rp(table.hazards[0]) for _ in range(6)] == [63, 66, 69, 72, 75, 75]


def test_heads_grow_with_wounds_and_are_gone_after_the_battle():
    table = Tabletop(hero()).fight(able("hydra", blows=ONE))
    table.wound(table.hazards[0], 84)
    assert [len(table.do("wait").rolls("hit")) for _ in range(3)] == [1, 3, 3]
    assert len(table.do("flee", dice=[1]).world.get(table.hazards[0], Hazard).attacks) == 1


def test_help_is_called_once_and_is_worth_no_xp():
    table = Tabletop(hero(rp=500)).fight(able("shrieker"), hazard("goblur"))
    assert [len(table.do("wait").battle.hazards) for _ in range(4)] == [2, 4, 4, 4]
    called = [table.world.get(one, Hazard) for one in table.battle.hazards[2:]]
    assert [(one.card, one.number, one.xp) for one in called] == [("goblur", 2, 0), ("goblur", 3, 0)]


def test_the_shards_of_what_bursts_are_blows_and_count_in_the_risk():
    assert Tabletop(hero(rp=1)).fight(able("skull")).view().battle.provoked_risk == float(1 - Fraction(5, 18) ** 3)
    table = Tabletop(SWORDSMAN).fight(able("skull", rp=1)).do("strike", dice=[*HIT, 1, *HIT, 3, *MISS, *HIT, 1])
    assert (table.battle, table.rp()) == (None, 16)


def test_a_white_dragon_sleeps_38_times_in_100_and_wakes_at_the_second_hit():
    assert [one.dozes for one in CARDS["white_dragon"].abilities if one.key == "dozes"] == [38]
    dragon = able("white_dragon", blows=ONE)
    tables = (Tabletop(SWORDSMAN, seed=str(seed)).fight(dragon) for seed in range(60))
    assert 14 <= sum(map(is_asleep, tables)) <= 32
    table = next(filter(is_asleep, (Tabletop(SWORDSMAN, seed=str(seed)).fight(dragon) for seed in range(60))))
    assert [len(table.do("strike", dice=dice).rolls("hit")) for dice in (MISS, HIT, HIT)] == [1, 1, 2]


def test_what_strikes_first_needs_no_roll_but_yields_to_the_spell():
    table = Tabletop(hero()).fight(able("weretiger"), first=None)
    assert (table.battle.party_first, table.rolls("initiative")) == (False, [])
    assert Tabletop(hero(spells=["initiative"])).fight(able("weretiger"), first=None).do("cast").battle.party_first


def test_an_archer_shoots_in_the_volley():
    table = Tabletop(ARCHER).fight(able("centaur"), first=None, dice=[*HIT, 6])
    assert (table.battle.round, table.rp()) == (0, 13)


def test_the_ponderous_strike_every_other_round():
    table = Tabletop(hero()).fight(able("kran", blows=ONE))
    assert [len(table.do("wait").rolls("hit")) for _ in range(4)] == [1, 0, 1, 0]


@pytest.mark.parametrize("spell", ["lightning", "fear_1"])
def test_no_spell_ends_the_black_mage_twice(spell):
    table = Tabletop(hero(spells=[spell, spell, "death_ray"])).fight(able("black_mage"))
    assert table.do("cast", spell=spell, dice=HIT + main(1)).told("ability.wary")
    table.fight(able("black_mage"), hazard())
    assert [offer.command["target"] for offer in table.offers("cast", spell=spell)] == [table.hazards[1]]
    assert table.can("cast", spell="death_ray", target=table.hazards[0])
    assert "fact.wary_of" in facts(table)
