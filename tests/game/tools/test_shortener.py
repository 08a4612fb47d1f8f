"""`shorten`, and the moves that keep their meaning in another game of the seed."""

import json
from contextlib import closing

import pytest
from click.testing import CliRunner
from forging import forged_run
from msgspec.structs import replace
from wins import TOLL_FORT, record, win

from engine.storage.runs.records import Played
from game.cli import commands
from game.session.game_session import GameSession, rules_with
from game.tools.shortener.moves import command_for, move_of
from game.tools.shortener.search import Search
from game.tools.solver.search import find_a_win


def run(*args):
    result = CliRunner().invoke(commands, [*map(str, args), "--json"], catch_exceptions=False)
    return result.exit_code, json.loads(result.stdout or "{}") | {"said": result.stderr}


@pytest.fixture
def won(tmp_path):
    (file := tmp_path / "won.run").write_bytes(forged_run(win().header, win().records))
    return file


def test_a_win_is_halved_to_the_same_run_on_any_number_of_cores(won, tmp_path):
    found = [
        run("shorten", won, "--out", tmp_path / f"{jobs}.run", "--max-commands", 2400, "--jobs", jobs)[1]
        for jobs in (1, 2)
    ]
    assert found[0]["digest"] == found[1]["digest"]
    assert 2 * found[0]["after"] <= found[0]["before"] == len(win().played)
    status, line = run("verify", tmp_path / "2.run", "--film")
    assert (status, line["outcome"], line["seed"], line["commands"]) == (0, "won", "12", found[1]["after"])
    assert (line["tool_assisted"], line["ranked"]) == (True, False)


def test_with_no_tries_the_win_is_kept_as_it_is(won, tmp_path):
    line = run("shorten", won, "--out", tmp_path / "same.run", "--max-commands", 0)[1]
    assert (line["after"], line["digest"]) == (line["before"], run("verify", won)[1]["digest"])


def test_battles_on_the_field_are_shortened_too():
    options = {"adventure": "ogre_court", "battles": "field"}
    with closing(GameSession.begin(rules_with(), "2", options)) as game_session:
        long = find_a_win(game_session, 5000)[0]
    short = Search("2", options, long, 1500)(rules_with(), 0)
    with closing(GameSession.begin(rules_with(), "2", options)) as game_session:
        for command in short:
            game_session.apply(command)
        assert (game_session.outcome, len(short) < len(long)) == ("won", True)


def test_what_cannot_be_shortened_is_refused_with_its_cause(won, tmp_path):
    record(tmp_path / "begun.run", "12", TOLL_FORT, [win().played[0].command])
    lied = [replace(one, hash=b"12345678") if isinstance(one, Played) else one for one in win().records]
    (tmp_path / "lie.run").write_bytes(forged_run(win().header, lied))
    (tmp_path / "old.run").write_bytes(forged_run(replace(win().header, fingerprint="0"), win().records))
    for name, status, cause in (("begun", 2, "not a win"), ("lie", 1, "not valid"), ("old", 3, "rule data")):
        found, line = run("shorten", tmp_path / f"{name}.run", "--out", tmp_path / "out.run")
        assert (found, cause in line["said"], (tmp_path / "out.run").exists()) == (status, True, False)
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert (run("shorten", won, "--out", notes)[0], notes.read_text()) == (2, "mine")


def test_a_move_finds_its_thing_under_another_number():
    with closing(GameSession.begin(rules_with(), "12", TOLL_FORT)) as game_session:
        world = game_session.session.world
        command = next(one for one in game_session.choices() if one["do"] == "unequip")
        move = move_of(world, command)
        elsewhere = type(move)(command | {"hero": 99_998, "item": 99_999}, move.names)
        assert command_for(world, elsewhere) == command


def test_scout_finds_seeds_whose_castle_is_short():
    asked = "scout", "--seed", "12", "--adventure", "toll_fort", "--jobs", 1, "--find"
    count = len(win(is_short=True).played)
    assert run(*asked, f"commands<={count}")[1]["commands"] == count
    assert "seed" not in run(*asked, f"commands<{count}")[1]
    assert "add --adventure" in run("scout", "--seed", "12", "--find", "commands<9")[1]["said"]
    brief = CliRunner().invoke(commands, ["scout", "--seed", "Ёж", "--seed", "a b", "--brief", "--jobs", "1"]).stdout
    assert [line.partition(":")[0] for line in brief.splitlines()] == ["seed Ёж", "seed a b"]
