"""`play`, `sim`, `verify`, `dump` and `rules`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from forging import forged_run
from msgspec.structs import replace
from tabletop import TRIAL_PACK

from engine.storage.runs.reader import read_run
from engine.turns.agenda import Setup
from game import Game

PROJECT = Path(__file__).parents[3]
SIM = ("sim", "--bot", "random", "--preset", "quick", "--max-commands", 30, "--json")


@pytest.fixture
def recorded(run, tmp_path):
    run(*SIM, "--seeds", "7..7", "--record", tmp_path)
    return tmp_path / "7.run"


def rewrite(file, header=(), third=()):
    old = read_run(file)
    records = [replace(record, **dict(third)) if record is old.played[2] else record for record in old.records]
    file.write_bytes(forged_run(replace(old.header, **dict(header)), records))


def test_sim_gives_a_line_a_seed_in_order_on_any_number_of_cores(run, tmp_path):
    lines = run(*SIM, "--seeds", "1..3", "--jobs", 1).lines
    assert [(line["seed"], line["outcome"], line["commands"]) for line in lines] == [
        (n, "unfinished", 30) for n in (1, 2, 3)
    ]
    assert run(*SIM, "--seeds", "1..3", "--jobs", 2, "--record", tmp_path / "ходы и бои").lines == lines
    verified = run("verify", "--film", "--json", *(tmp_path / "ходы и бои" / f"{n}.run" for n in (1, 2, 3)))
    assert [(line["valid"], line["digest"]) for line in verified.lines] == [(True, line["digest"]) for line in lines]
    assert verified.exit_code == 0


def test_a_torn_last_record_leaves_a_valid_unfinished_run(run, recorded):
    recorded.write_bytes(recorded.read_bytes()[: read_run(recorded).ends[-2] - 5])
    result = run("verify", "--json", recorded)
    assert (result.exit_code, result.lines[0]["outcome"], result.lines[0]["commands"]) == (0, "unfinished", 29)


def test_damage_or_a_changed_command_or_seed_is_status_1_with_the_first_difference(run, recorded):
    data, second_ends = recorded.read_bytes(), read_run(recorded).ends[2]
    for spoil, first in (
        (lambda: recorded.write_bytes(data[: second_ends + 20] + bytes(9) + data[second_ends + 29 :]), 3),
        (lambda: rewrite(recorded, third={"command": {"do": "flee", "hero": 1}}), 3),
        (lambda: rewrite(recorded, header={"setup": Setup("8", read_run(recorded).header.setup.options)}), 0),
        (lambda: rewrite(recorded, header={"setup": Setup("7", (("cards", "marked"),))}), 0),
    ):
        recorded.write_bytes(data)
        spoil()
        result = run("verify", "--json", recorded)
        assert (result.exit_code, result.lines[0]["valid"], result.lines[0]["first_difference"]) == (1, False, first)


def test_other_rules_are_status_3_an_unreadable_file_2_and_the_highest_wins(run, recorded, tmp_path):
    assert run("verify", recorded, tmp_path / "missing.run", PROJECT / "pyproject.toml", tmp_path).exit_code == 2
    rewrite(recorded, header={"fingerprint": "other"})
    result = run("verify", "--json", recorded, tmp_path / "missing.run")
    assert (result.exit_code, [line["valid"] for line in result.lines]) == (3, [None, None])


def test_a_run_with_a_mod_verifies_only_with_it(run, tmp_path):
    run(*SIM, "--seeds", "1", "--record", tmp_path, "--mod", TRIAL_PACK)
    without = run("verify", tmp_path / "1.run")
    assert (without.exit_code, "'trial'" in without.stderr) == (3, True)
    assert run("verify", tmp_path / "1.run", "--mod", TRIAL_PACK).exit_code == 0


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("sim --seeds 5..1", "backwards"),
        ("sim --seeds one..two", "such as 1..100"),
        ("sim --seeds 1..2 --bot clever", "clever"),
        ("sim --seeds 1..2 --preset hard", "preset cannot be 'hard'"),
        ("sim --seeds 1..2 --option cards", "KEY=VALUE"),
        ("sim --seeds 1..2 --option cards=opne", "did you mean 'open'"),
        ("sim --seeds 1..2 --adventure tol_fort", "did you mean 'toll_fort'"),
        ("dump --mod nothing", "no mod 'nothing'"),
        ("play --load nothing.save", "cannot open nothing.save"),
        ("play --load a.save --seed 1", "its own seed"),
        ("play --daily --seed 1", "--daily"),
        ("--lang de", "'de'"),
        ("dance", "No such command"),
    ],
)
def test_bad_input_is_status_2_and_names_the_cause(run, args, cause):
    result = run(*args.split())
    assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_play_says_so_exits_2_and_writes_no_run(home):
    blind = {
        key: value for key, value in os.environ.items() if "DISPLAY" not in key and not key.startswith(("SDL", "XDG"))
    }
    result = subprocess.run([sys.executable, "-m", "game", "--seed", "1"], env=blind, capture_output=True, text=True)
    assert (result.returncode, result.stderr.count("\n"), "no display" in result.stderr) == (2, 1, True)
    assert not (home / "runs").exists()


def test_a_game_in_the_terminal_is_recorded_and_goes_on_from_where_it_was_left(run, home):
    first = run("play", "--text", "--lang", "ru", "--seed", 42, typed="\n77\n1\n0\n2\n1\nЁж\nq\n")
    (file,) = (home / "runs").glob("*.run")
    assert "Кто идёт с вами?" in first.stdout
    assert Game.load(file).view()["party"][0]["name"]["ru"] == "Ёж"
    assert "Ёж the warrior joins" in run("play", "--text", "--load", file, typed="").stdout


def test_dump_has_the_maps_and_units_of_the_interface(run):
    (content,) = run("dump", "--json").lines
    assert all(entry["name"].keys() == {"en", "ru"} for entries in content.values() for entry in entries.values())
    elf, items, skeleton = content["classes"]["elf"], content["items"], content["hazards"]["skeleton"]
    assert (elf["main"], elf["rp"], elf["levels"][0]) == (["strength", "bravery"], [4, 9], {"xp": 2000, "spell": 2})
    assert content["classes"]["warrior"]["levels"][0]["spell"] is None
    assert (items["plate"]["name"]["ru"], items["plate"]["price"], items["plate"]["ac"]) == ("Латы", 150, 2)
    assert (items["bolt"]["damage"], items["mule"]["capacity"], "price" in items["bottle_1"]) == ([2, 4], 1500, False)
    assert (content["spells"]["web"]["level"], content["spells"]["web"]["uses"]) == (6, None)
    assert (skeleton["number"], skeleton["attacks"], skeleton["kinds"]) == (24, [{"damage": [0.5, 1]}] * 2, ["undead"])
    assert {"hd", "ac", "xp", "morale", "flight"} <= skeleton.keys()
    assert all(room["text"]["ru"] for room in content["adventures"]["toll_fort"]["rooms"].values())
    assert all(one["time"] in ("day", "night", "any") and one["text"]["en"] for one in content["encounters"].values())


@pytest.mark.parametrize(("language", "page"), [("en", "rules.md"), ("ru", "rules.ru.md")])
def test_the_rules_in_the_docs_are_the_games(run, language, page):
    assert run("rules", "--lang", language).stdout == (PROJECT / "docs" / page).read_text("utf-8")


def test_a_bots_line_counts_what_its_log_tells_and_its_run_on_the_field_verifies(run, tmp_path):
    given = ("--seeds", 1, "--adventure", "toll_fort", "--option", "battles=field", "--jobs", 1, "--lang", "en")
    (line,) = run("sim", *given, "--log", "--record", tmp_path, "--json").lines
    assert (line["outcome"], line["seals"], line["ended_in"]) == ("won", ["toll_fort"], "toll_fort")
    assert line["rounds"] == sum(told.startswith("Round ") for told in line["log"]) > 0
    assert line["battles"] >= line["log"].count("Round 1.") > 0
    assert run("verify", "--json", tmp_path / "1.run").lines[0]["valid"]
    assert run("sim", "--seeds", 1, "--max-commands", 0, "--json").lines[0]["ended_in"] is None


def test_the_book_of_a_run_has_its_heroes_and_only_the_rooms_that_they_know(run, tmp_path):
    run("sim", "--seed", "12", "--adventure", "toll_fort", "--max-commands", 5, "--record", tmp_path, "--jobs", 1)
    before, out = (tmp_path / "12.run").read_bytes(), tmp_path / "book.html"
    assert run("print", tmp_path / "12.run", "--out", out).exit_code == 0
    sheets, players_map = out.read_text("utf-8").partition('id="sheets"')[2].split('id="players-map"')
    assert (sheets.count("The party on day 1"), "Gordei" in sheets, "9 / 9" in sheets) == (5, True, True)
    assert ("near bank" in players_map, "goose" in players_map.lower()) == (True, False)
    assert (tmp_path / "12.run").read_bytes() == before
    assert [run("print", *wrong).exit_code for wrong in ([], [tmp_path / "12.run", "--seed", 1], [out])] == [2, 2, 2]
