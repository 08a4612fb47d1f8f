"""`scout`, `solve` and `pipe`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from game import Game

PROJECT = Path(__file__).parents[3]
SCOUT = ("scout", "--seeds", "1..12", "--jobs", 1, "--json")


@pytest.mark.parametrize(
    ("queries", "holds"),
    [
        (["item=magic_30@old_mill"], lambda line: "magic_30" in line["sites"]["old_mill"]["items"]),
        (["item != magic_30 @ old_mill"], lambda line: "magic_30" not in line["sites"]["old_mill"]["items"]),
        (["item=bottle_1"], lambda line: any("bottle_1" in site["items"] for site in line["sites"].values())),
        (["sold=magic_35@old_mill"], lambda line: "magic_35" in line["sites"]["old_mill"]["sold"]),
        (["twist=chute.round@old_mill"], lambda line: "chute.round" in line["sites"]["old_mill"]["twists"]),
        (["route<=18"], lambda line: line["route"] <= 18),
        (["finish>26", "route<21"], lambda line: line["finish"] > 26 and line["route"] < 21),
        (["distance=6@toll_fort"], lambda line: line["sites"]["toll_fort"]["distance"] == 6),
        (["coins>=300@toll_fort"], lambda line: line["sites"]["toll_fort"]["coins"] >= 300),
        (["strength>=17"], lambda line: any(one["strength"] >= 17 for one in line["candidates"])),
    ],
)
def test_a_query_finds_just_the_seeds_whose_lines_say_so(run, queries, holds):
    found = run(*SCOUT, *(part for query in queries for part in ("--find", query))).lines
    assert found == list(filter(holds, run(*SCOUT).lines))
    assert 0 < len(found) < 12


def test_scout_takes_and_shows_the_options_that_change_the_world(run):
    usual, shuffled = (run(*SCOUT, "--option", f"layout={layout}").lines[0] for layout in ("book", "shuffled"))
    assert (usual["options"]["layout"], shuffled["options"]["layout"]) == ("book", "shuffled")
    assert usual["sites"]["black_castle"]["distance"] != shuffled["sites"]["black_castle"]["distance"]
    in_words = run("scout", "--seeds", 1, "--adventure", "toll_fort", "--lang", "ru").stdout
    assert ("adventure=toll_fort" in in_words, "old_mill" in in_words, "Копьё [spear]" in in_words) == (1, 0, 1)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--find route", "such as"),
        ("--find rout<=9", "did you mean 'route'"),
        ("--find route<=soon", "not a whole number"),
        ("--find route<=9@old_mill", "takes no @SITE"),
        ("--find item<spear", "takes = or !="),
        ("--find item=speer", "did you mean 'spear'"),
        ("--find item=snake_amulet", "'magic_30' (Snake amulet)"),
        ("--find item=spear@old_mil", "did you mean 'old_mill'"),
        ("--find item=spear@old_mill --adventure toll_fort", "no site 'old_mill'"),
        ("--find distance<9", "needs a site"),
        ("--find twist=chute.rund@old_mill", "did you mean 'chute.round'"),
        ("--find strength>9 --preset quick", "ready-made"),
    ],
)
def test_a_bad_query_is_status_2_and_names_the_cause(run, args, cause):
    result = run(*SCOUT, *args.split())
    assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True)


def test_solve_writes_a_winning_run_that_verifies(run, tmp_path):
    (line,) = run("solve", "--seeds", 2, "--adventure", "old_mill", "--record", tmp_path, "--json").lines
    (report,) = run("verify", "--json", tmp_path / "2.run").lines
    assert (line["outcome"], report["valid"], report["outcome"]) == ("won", True, "won")
    assert (report["commands"], report["digest"]) == (line["commands"], line["digest"])


def test_solve_gives_up_when_its_budget_is_spent(run):
    (line,) = run("solve", "--seeds", 1, "--max-commands", 5, "--json").lines
    assert (line["outcome"], line["tried"]) == ("unfinished", 5)


def test_pipe_answers_each_bad_line_with_an_error_and_the_game_goes_on(run, tmp_path):
    bad = [b"", b"north", b"\xff\xfe", b"[" * 100_000, b"9" * 5000, b"null", b'{"do": "\\ud800"}', b'{"do": "flee"}']
    with Game.new("42", "quick") as game:
        start, command = game.view(), game.choices()[0]
        events = game.apply(command)
        typed = b"\n".join([*bad, json.dumps(command).encode() + b"\r\n"])
        result = run("pipe", "--seed", 42, "--preset", "quick", "--json", "--record", tmp_path / "a.run", typed=typed)
        first, *errors, last = result.lines
        assert (result.exit_code, first["view"], first["outcome"]) == (0, start, None)
        assert [list(reply) for reply in errors] == [["error"]] * len(bad)
        assert (last["events"], last["view"], last["choices"]) == (events, game.view(), game.choices())
        assert run("verify", "--json", tmp_path / "a.run").lines[0]["digest"] == game.digest()


def test_a_seat_at_the_pipe_has_its_own_view_and_only_its_own_commands(run):
    with Game.new("42", "quick", {"gm": "person"}) as game:
        typed = json.dumps(game.choices()[0]) + "\n\n"
        lines = run("pipe", "--seed", 42, "--preset", "quick", "--seat", "gm", "--json", typed=typed).lines
        assert (lines[0]["view"], lines[0]["acting"], list(lines[1])) == (game.view("gm"), "player", ["error"])
        assert lines[2]["events"][0]["kind"] == "choice"


def test_bots_play_the_other_seats_and_hand_the_lead_to_the_pipe(run):
    [first] = run("pipe", "--seed", 42, "--adventure", "old_mill", "--seat", "player2", "--json").lines
    assert (first["acting"], first["view"]["seat"]) == ("player2", "player2")
    assert [hero["seat"] for hero in first["view"]["party"] if hero["is_leader"]] == ["player2"]


def test_the_example_client_plays():
    client = [sys.executable, "examples/pipe_client.py", "7", "10"]
    played = subprocess.run(client, cwd=PROJECT, capture_output=True, text=True, timeout=300)
    assert (played.returncode, played.stderr) == (0, "")
    assert played.stdout.splitlines()[-1].startswith("unfinished after 10 commands")


@pytest.mark.parametrize("battles", ["field", "cards"])
def test_scout_names_the_quirks_that_the_game_deals(run, battles):
    line = run("scout", "--seed", "7", "--preset", "saga", "--option", f"battles={battles}", "--json").lines[0]
    with Game.new(seed="7", preset="saga", options={"battles": battles}) as game:
        assert [one["quirk"] for one in line["candidates"]] == [one["quirk"]["id"] for one in game.view()["candidates"]]
