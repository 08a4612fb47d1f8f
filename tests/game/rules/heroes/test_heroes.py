"""Sections 2 and 9: making a hero, classes and levels."""

import pytest
from tabletop import HIT, SCORES, Tabletop, hazard, hero

from engine import IllegalCommand
from game.rules.core.components import Opening
from game.rules.heroes.candidates import classes_open_to, deal_candidates
from game.rules.heroes.components import Hero, Mustering, Party
from game.rules.heroes.content import HeroClass
from game.rules.heroes.creation import make_hero
from game.rules.heroes.qualities import modifier_of

CLASSES = ("warrior", "elf", "mage", "kron", "dwarf")
LEVELS = """
    2000/–   2000/2    500/1     1000/1    1400/1
    4000/–   4000/3    1000/2    2000/2    2300/–
    5500/1   6000/4    1500/3    3000/3    4000/2
    7000/–   8000/5    2000/4    4000/4    7000/–
    9000/–   9000/6    3000/5    5500/5    10000/3
    11000/2  10000/7   4000/6    7000/6    12000/–
    12000/–  12000/8   5000/7    8500/7    13000/4
    13500/3  13500/9   6500/8    10000/8   14800/5
    15000/–  15000/9   8000/9    12000/9   16700/–
    17000/4  18000/10  10000/10  14000/10  18500/6
    20000/–  21000/11  12000/11  16000/11  20000/–
    25000/5  26000/12  15000/12  19000/12  23000/7
"""
COINS_120 = [4, 4, 4, 1]


def made(kind, dice, **scores):
    table = Tabletop()

    def make(world):
        world.finish(Mustering)
        world.finish(Opening)
        table.hero = make_hero(world, Hero(kind, "Test", True), dict.fromkeys(SCORES, 10) | scores, "test")

    return table.arrange(make, dice)


def test_the_printed_example():
    table = made("warrior", [1, *COINS_120], **dict(zip(SCORES, (17, 15, 9, 6, 13), strict=True)))
    assert table.rolls("rp")[0].total == 7
    assert (table.rp(), table.coins()) == (6, 120)
    table.scene("outpost")
    for item in ("cuirass", "two_handed_sword", "large_sack"):
        table.do("buy", item=item)
    sheet = table.sheet()
    assert (sheet.coins, sheet.ac, sheet.damage, sheet.hit_bonus, sheet.next_level_xp) == (3, 2, (4, 9), 3, 2000)
    assert sheet.capacity == 400 + 100
    assert table.do("done").fight(hazard(ac=8)).offer("strike").odds.need == 9 - 3


@pytest.mark.parametrize("quality", SCORES)
def test_modifiers(quality):
    printed = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 4 if quality == "wisdom" else 3]
    assert [modifier_of(quality, score) for score in range(3, 19)] == printed


@pytest.mark.parametrize(
    ("kind", "main"),
    [
        ("warrior", {"strength"}),
        ("elf", {"strength", "bravery"}),
        ("mage", {"wisdom"}),
        ("kron", {"wisdom", "dexterity"}),
        ("dwarf", {"dexterity", "constitution"}),
    ],
)
def test_a_class_needs_9_in_its_main_qualities_and_no_other(kind, main):
    content, nines = Tabletop().world.content, dict.fromkeys(SCORES, 9)
    assert {low for low in SCORES if kind not in classes_open_to(content, nines | {low: 8})} == main


def test_the_seed_deals_eight_of_4d6_without_the_lowest_and_each_fits_a_class():
    content = Tabletop().world.content
    dealt = [deal_candidates(content, str(seed)) for seed in range(300)]
    assert {len(eight) for eight in dealt} == {8}
    for candidate in (one for eight in dealt for one in eight):
        assert list(candidate.scores.values()) == [sum(sorted(faces)[1:]) for faces in candidate.dice]
        assert {len(faces) for faces in candidate.dice} == {4}
        assert candidate.classes


@pytest.mark.parametrize(
    ("kind", "bonus_dice", "top_face", "low", "high"),
    [("warrior", 0, 6, 7, 8), ("elf", 0, 6, 4, 9), ("mage", 5, 6, 5, 10), ("kron", 5, 3, 5, 7), ("dwarf", 0, 3, 6, 8)],
)
def test_rp_are_the_class_range_and_the_constitution_modifier(kind, bonus_dice, top_face, low, high):
    assert made(kind, [1] * bonus_dice + [1]).rp() == low
    assert made(kind, [1] * bonus_dice + [top_face], constitution=16).rp() == high + 2


def test_the_frailest_hero_has_1_rp():
    assert made("elf", [1], constitution=3).rp() == 1


@pytest.mark.parametrize(("faces", "coins"), [([1, 1, 1, 1], 30), ([6, 6, 1, 6], 180), ([2, 5, 3, 4], 120)])
def test_coins_are_ten_times_4d6_without_the_lowest(faces, coins):
    assert made("warrior", [1, *faces]).coins() == coins


@pytest.mark.parametrize(
    ("kind", "faces", "scores"),
    [("mage", [3, 4, 5, 6, 6], [10, 11, 12, 13, 18]), ("kron", [1, 2, 3, 3, 3], [10, 10, 11, 11, 18])],
)
def test_a_mage_or_kron_rolls_a_bonus_for_each_quality_up_to_18(kind, faces, scores):
    assert [quality.score for quality in made(kind, faces, bravery=17).sheet().qualities] == scores


def test_only_an_elf_starts_with_a_spell_and_it_is_of_level_1():
    assert [kind for kind in CLASSES if made(kind, []).prompt == "learning"] == ["elf"]
    spells = {offer.command["spell"] for offer in made("elf", []).offers("learn")}
    assert spells == {"light", "darkness", "voice", "recall", "initiative"}


def test_a_party_is_one_to_five_of_the_candidates_each_taken_once():
    table = Tabletop()
    assert not table.can("done")
    for number in range(5):
        table.do("enlist", candidate=number, name=f"Ёж {number}")
        assert not table.can("enlist", candidate=number)
        if table.prompt == "learning":
            table.do("learn")
    assert not table.can("enlist")
    assert [sheet.name.args["typed"] for sheet in table.do("done").view().party] == [f"Ёж {n}" for n in range(5)]


@pytest.mark.parametrize("name", ["x" * 17, " padded", "two\nlines", "\x1b[31m", "\u202eevil", 7])
def test_a_name_is_one_short_plain_line(name):
    with pytest.raises(IllegalCommand):
        Tabletop().do("enlist", name=name)


@pytest.mark.parametrize(("column", "kind"), list(enumerate(CLASSES)))
def test_each_level_comes_at_its_xp_with_a_d6_of_rp_and_its_spell(column, kind):
    table = Tabletop(hero(kind, rp=5))
    for level, row in enumerate(LEVELS.strip().splitlines(), 1):
        xp, spell = row.split()[column].split("/")
        assert table.award(int(xp) - 1 - table.xp()).sheet().level == level - 1
        sheet = table.award(1, dice=[4]).sheet()
        assert (sheet.level, sheet.rp, sheet.max_rp) == (level, 5 + 4 * level, 5 + 4 * level)
        offered = {offer.label.args["level"] for offer in table.offers("learn")}
        assert offered == (set() if spell == "–" else set(range(1, int(spell) + 1)))
        if offered:
            table.do("learn")
    assert table.award(100_000).sheet().level == 12


def test_one_award_raises_several_levels_each_with_its_own_die_and_pick():
    table = Tabletop(hero("mage", rp=5)).award(1000, dice=[2]).do("learn", spell="light", dice=[6])
    sheet = table.do("learn", spell="light").sheet()
    assert (sheet.level, sheet.rp, table.uses("light")) == (2, 5 + 2 + 6, 5 + 5)


def test_lost_xp_takes_no_level():
    table = Tabletop(hero("warrior", level=1)).award(-5000)
    assert (table.sheet().level, table.xp()) == (1, 0)


def test_a_level_earned_in_battle_is_taken_after_it():
    table = Tabletop(hero("warrior", "long_sword")).fight(hazard(rp=1, xp=2000), hazard(rp=1))
    assert table.do("strike", dice=HIT).sheet().level == 0
    assert table.do("strike", dice=HIT).sheet().level == 1


@pytest.mark.parametrize(
    ("kind", "to_hit", "damage", "ac"),
    [("warrior", 1, 0, 8), ("elf", 0, 0, 8), ("mage", 2, 1, 8), ("kron", 0, 0, 8), ("dwarf", 0, 0, 7)],
)
def test_class_gifts(kind, to_hit, damage, ac):
    table = Tabletop(hero(kind)).fight(hazard(ac=8))
    assert (table.offer("strike").odds.need, table.sheet().ac) == (9 - to_hit, ac)
    assert table.do("strike", dice=[*HIT, 6]).rp(table.hazards[0]) == 100 - 1 - damage


def test_the_ready_party_could_have_been_made_by_the_rules():
    table = Tabletop().do("take_ready_party")
    for sheet in table.view().party:
        scores = {quality.id: quality.score for quality in sheet.qualities}
        low, high = table.world.content[HeroClass][sheet.hero_class].rp
        assert sheet.hero_class in classes_open_to(table.world.content, scores)
        assert low <= 2 * (sheet.rp - modifier_of("constitution", scores["constitution"])) <= high


def test_the_leader_can_be_replaced_and_a_dead_one_is():
    table = Tabletop(hero(), hero(), hero())
    first, second, third = table.heroes
    assert table.the(Party).leader == first
    assert table.do("lead", leader=third).the(Party).leader == third
    assert table.fell(third).the(Party).leader in (first, second)
    assert not table.can("lead", leader=third)
