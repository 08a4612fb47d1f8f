"""`arena`, checked against arithmetic."""

import pytest

DUEL = """
[[hero]]
class = "warrior"
rp = 6
qualities = { strength = 17, dexterity = 15 }
items = ["cuirass", "two_handed_sword"]

[[hazard]]
card = "kobold"
count = 2
set = { ac = 2, hd = 3 }
"""


@pytest.fixture
def arena(run, tmp_path):
    def fight(written, *args):
        (tmp_path / "arena.toml").write_text(written)
        return run("arena", tmp_path / "arena.toml", "--json", *args)

    return fight


def test_each_roll_is_a_line_with_the_dice_as_they_fell(arena):
    *events, last = arena(DUEL, "--runs", 30, "--events").lines
    hits = [event for event in events if event["purpose"] == "hit"]
    assert {(hit["actor"], hit["need"]) for hit in hits} == {("hero:0", 12), ("hazard:0", 15), ("hazard:1", 15)}
    for hit in hits:
        assert hit["total"] == 6 * (hit["faces"][0] - 1) + hit["faces"][1]
        assert hit["success"] == (hit["total"] >= hit["need"])
    assert [len(event["faces"]) for event in events if event["purpose"] == "hd"] == [3] * 60
    assert {event["total"] for event in events if event["purpose"] == "damage" and event["actor"] == "hero:0"} == {
        *range(4, 10)
    }
    assert (last["runs"], {event["run"] for event in events}) == (30, set(range(30)))


def test_a_seed_gives_the_same_fights(arena):
    first, again, other = (arena(DUEL, "--runs", 5, "--events", "--seed", seed).lines for seed in (1, 1, 2))
    assert first == again != other


def test_wins_and_rounds_are_what_arithmetic_says(arena):
    """Each side kills with its first hit, which it makes one time in two. So a round ends it three times in four."""
    hero = '[[hero]]\nclass = "elf"\nrp = 1\nitems = ["leather", "magic_32"]\nqualities = { strength = 8 }\n'
    foe = '[[hazard]]\ncard = "bandit"\nset = { ac = 7, hd = 1, morale = 1, attacks = [{ damage = [1, 6] }] }\n'
    (last,) = arena(hero + foe, "--runs", 1000).lines
    assert abs(last["wins"] - 500) < 48  # Three standard deviations.
    assert abs(last["rounds"] - 4 / 3) < 0.07


def test_a_bow_has_its_volley_and_arrows_unless_they_are_counted(arena):
    dummy = '[[hazard]]\ncard = "guard"\nset = { hd = 60, ac = 8, attacks = [], morale = "never" }\n'
    dummy += '[[hero]]\nclass = "elf"\nrp = 5\n'
    *events, last = arena(dummy + 'items = ["long_bow"]', "--runs", 1, "--events").lines
    assert ([event["purpose"] for event in events[:2]], last["wins"]) == (["hd", "hit"], 1)
    (last,) = arena(dummy + 'items = ["long_bow"]\nsupplies = { long_arrow = 3 }', "--runs", 1).lines
    assert (last["wins"], last["rounds"]) == (0, 200)


def test_heroes_turn_but_never_cast_or_flee(arena):
    written = '[[hero]]\nclass = "mage"\nlevel = 8\nspells = ["lightning"]\n[[hazard]]\ncard = "werewolf"\n'
    purposes = {event["purpose"] for event in arena(written, "--runs", 20, "--events").lines[:-1]}
    assert "turn" in purposes
    assert purposes.isdisjoint({"luck", "flight"})


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"kobold"', '"kobolt"', 9, "did you mean 'kobold'"),
        ('"warrior"', '"mage"', 6, "may not use cuirass"),
        ('"cuirass"', '"shield"', 6, "cannot be used together"),
        ("rp = 6", "rp = 0", 4, "at least 0.5"),
        ("rp = 6", "rp = 6.3", 4, "multiple of 0.5"),
        ("rp = 6", "rp = inf", 4, "multiple of 0.5"),
        ("count = 2", "count = 0", 10, "1 to 500"),
        ("hd = 3", "hp = 3", 11, "unknown key"),
        ("hd = 3", "attacks = [{ damage = [6, 1] }]", 11, "low to high"),
        ("count = 2", 'count = 2\n[[hazard]]\ncard = "wolf"', 12, "no 'wolf'"),
        ("[[hero]]", "[[hero", 2, "not valid TOML"),
    ],
)
def test_a_mistake_in_the_file_is_named_with_its_line(arena, old, new, line, cause):
    result = arena(DUEL.replace(old, new))
    assert (result.exit_code, result.lines) == (2, [])
    assert f"arena.toml:{line}:" in result.stderr
    assert cause in result.stderr


def test_the_rp_lost_count_all_that_the_fallen_had(arena):
    doomed = '[[hero]]\nclass = "elf"\nrp = 7\n[[hazard]]\ncard = "ogre"\ncount = 9\nset = { hd = 30 }\n'
    (last,) = arena(doomed, "--runs", 3).lines
    assert (last["wins"], last["with_a_death"], last["rp_lost"]) == (0, 3, 7)


@pytest.mark.parametrize("battles", ["cards", "field"])
def test_the_brawler_fights_as_auto_battle_does(arena, battles):
    given = ("--runs", 4, "--events", "--option", f"battles={battles}")
    assert arena(DUEL, *given, "--bot", "brawler").lines == arena(DUEL, *given).lines


def test_a_fight_that_the_party_breaks_off_is_not_won(arena):
    proof = '[[hero]]\nclass = "elf"\nrp = 900\n[[hazard]]\ncard = "kobold"\nset = { ac = -3 }\n'
    (last,) = arena(proof, "--runs", 2, "--bot", "careful", "--option", "battles=field").lines
    assert (last["wins"], last["with_a_death"]) == (0, 0)


def test_an_unknown_option_is_refused(arena):
    assert arena(DUEL, "--option", "battles=mud").exit_code == 2
