"""Perks that act on an occasion, and their limits."""

from built import Built
from drawn_field import dummy, foe
from tabletop import HIT, MISS, hazard, hero, main

from game.rules.heroes.components import Companions, Fallen

ARCHER = hero("elf", "short_bow", supplies={"short_arrow": 9})
PLAIN_HIT = main(12)


def test_a_blow_burns_and_lays_fire_once_a_round():
    table = Built(hero("elf", "short_sword"), hero()).with_boons("tinderbox").on("1a.2", dummy())
    table.do("strike", [*PLAIN_HIT, 2, 5])
    assert (table.lost(table.foe), table.ground(1, 0), table.perks_told()) == (2 + 5, ["fire"], ["Flint and Steel"])


def test_another_turn_comes_once_a_round_with_a_new_move():
    table = Built(hero(), hero()).with_boons("shoulder").on("1a.....\n......2", dummy())
    assert table.do("shove", HIT).field.acting == table.hero
    assert table.field.steps_left == 5
    assert table.do("shove", HIT).field.acting == table.heroes[1]


def test_a_limit_for_the_battle_is_not_renewed_by_a_round():
    table = Built().with_boons("maybe_so").on("1a", dummy())
    rounds = [table.do("strike", MISS).battle.round for _ in range(4)]
    assert rounds == [1, 1, 2, 3]


def test_a_second_shot_spends_an_arrow_and_brings_no_third():
    table = Built(ARCHER).with_boons("arrow_after").on("1..a", dummy())
    table.do("shoot", [*PLAIN_HIT, 2, *PLAIN_HIT, 3])
    assert (table.lost(table.foe), table.count("short_arrow")) == (5, 7)


def test_a_shot_flies_on_to_the_hazard_nearest_its_target():
    table = Built(ARCHER).with_boons("clean_through").on("b..1..ac", dummy(), dummy(), dummy())
    table.do("shoot", [*PLAIN_HIT, 1, 6], target=table.foe)
    assert [table.lost(one) for one in table.hazards] == [1, 0, 7]


def test_an_answer_waits_until_every_blow_has_fallen_so_the_risk_is_exact():
    table = Built().with_boons("hedgehog_mittens").on("1a", foe(rp=1, blows=((2, 2), (2, 2))))
    assert table.risk().loss == 2 * 2 * 10 / 18
    table.end_round([*HIT, *HIT, 1])
    assert (table.rp(), table.battle) == (20 - 4, None)


def test_a_missed_blow_is_answered_by_a_blow():
    table = Built().with_boons("debt_repaid").on("1a", foe())
    assert table.end_round([*main(5), *PLAIN_HIT, 6]).lost(table.foe) == 6


def test_a_perk_with_nothing_to_do_spends_no_use_and_healing_ends_for_the_day():
    table = Built(hero(), hero(rp=40)).with_boons("plantain_leaf").on("12a", dummy())
    friend = table.heroes[1]
    assert table.do("guard").perks_told() == []
    table.do("wait").wound(friend, 1)
    for _ in range(4):
        table.do("guard", [1]).do("strike", [*PLAIN_HIT, 1])
    assert table.rp(friend) == 1 + 4 * 3
    assert table.do("guard").perks_told() == []


def test_harm_on_a_round_is_for_each_hazard_by_a_fire():
    table = Built().with_boons("burn_bright").on("1#a.#..b", dummy("guardian"), dummy("guardian"))
    table.lay("fire", (3, 0)).end_round([1])
    assert [table.lost(one) for one in table.hazards] == [4, 0]


def test_harm_to_a_hero_never_takes_the_last_rp():
    table = Built(hero("elf", "short_sword", rp=2), curse="10").on("1a", dummy(rp=1))
    assert table.do("strike", [*PLAIN_HIT, 6, 6]).rp() == 0.5


def test_a_blow_throws_back_what_is_not_huge_or_steady():
    table = Built().with_boons("heavy_hand").on(".b1a...", dummy("guardian"), dummy("shambler"))
    assert table.do("strike", [*PLAIN_HIT, 1], target=table.hazards[1]).perks_told() == []
    table = Built(hero("elf", "short_sword"), hero()).with_boons("heavy_hand").on("21a...", dummy())
    assert table.do("strike", [*PLAIN_HIT, 1]).at(table.foe) == (4, 0)


def test_a_rout_pays_its_xp_to_all_once():
    table = Built(hero("kron"), hero()).with_boons("ransom").on("1a2", hazard("black_bear", xp=60))
    table.do("turn", HIT)
    assert [table.xp(one) for one in table.heroes] == [30, 30]


def test_one_flight_scares_the_rest_though_they_have_rolled_before():
    table = Built(hero("kron")).with_boons("bad_example").on("a1b", hazard("black_bear"), dummy(morale=10))
    assert len(table.do("turn", [*HIT, *main(10)]).told("news.flees")) == 1


def test_a_beast_joins_fights_and_grows_with_a_seal():
    table = Built().with_boons("bear_cub")
    (bear,) = table.the(Companions).entities
    assert table.rp(bear) == 14
    table.scene("seal")
    assert (table.the(Companions).entities, table.rp(bear)) == ((bear,), 14 * 3 / 2)


def test_a_turned_animal_is_tamed():
    table = Built().with_boons("beast_speech").on("1a", hazard("lion"))
    assert [table.say(name) for name in table.do("turn", main(11)).view().companions] == ["The lion"]


def test_one_fallen_hero_gets_up_after_a_victory_once_a_seal():
    table = Built(hero("elf", "short_sword"), hero(), hero()).with_boons("tumbler")
    first, second = table.heroes[1:]
    table.fell(first).fell(second)
    for _ in range(2):
        table.on("1a", dummy(rp=1)).do("strike", [*PLAIN_HIT, 1])
    assert (table.rp(first), table.world.has(second, Fallen)) == (10, True)


def test_a_spell_is_free_twice_a_day():
    table = Built(hero(spells=["dexterity_3"])).with_boons("pikes_command").on("1#a", dummy())
    left = [table.do("cast").do("wait").uses("dexterity_3") for _ in range(3)]
    assert left == [3, 3, 2]


def test_there_are_three_torches_and_each_burns():
    table = Built().with_boons("live_coal").on("1|a", dummy("guardian"))
    assert table.do("throw_torch", [1, 1], x=2, y=0).lost(table.foe) == 4 + 1
    assert table.can("throw_torch")
