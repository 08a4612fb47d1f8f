"""A run that is verified in parts gets the verdict that it gets whole."""

import json
from contextlib import closing

import pytest
from click.testing import CliRunner
from forging import forged_run
from msgspec.structs import replace

from engine.storage.runs.reader import read_run
from engine.storage.runs.records import Keyframe, Played
from engine.storage.runs.verifying import parts_of
from game.bots import make_bot
from game.bots.playing import play_on
from game.cli import commands
from game.cli.parallel import verifying
from game.session.game_session import GameSession, rules_with

COMMANDS = 650


def recorded(file, bot_seed):
    with closing(GameSession.begin(rules_with(), "1", {}, file)) as game:
        list(play_on(game, make_bot("careful", bot_seed, game.rules.content), COMMANDS))
    return read_run(file)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return recorded(tmp_path_factory.mktemp("runs") / "a.run", "1")


def verdicts(tmp_path, header, records):
    (file := tmp_path / "forged.run").write_bytes(forged_run(header, records))
    results = (CliRunner().invoke(commands, ["verify", "--json", "--jobs", jobs, str(file)]) for jobs in "12")
    whole, in_parts = (json.loads(result.stdout) for result in results)
    assert whole == in_parts
    return whole


def test_the_parts_share_their_keyframes_and_hold_each_command_once(run):
    first, second = parts_of(run, 8)
    assert isinstance(first.records[-1], Keyframe)
    assert first.records[-1] is second.records[0]
    assert first.played + second.played == run.played


def test_an_honest_run_is_proved_by_its_parts_alone(run, tmp_path, monkeypatch):
    played_here, verify_run = [], verifying.verify_run

    def noting(part, rules, film):
        played_here.append(len(part.played))
        return verify_run(part, rules, film=film)

    monkeypatch.setattr(verifying, "verify_run", noting)
    verdict = verdicts(tmp_path, run.header, run.records)
    assert (verdict["valid"], verdict["commands"]) == (True, COMMANDS)
    assert played_here == [COMMANDS, COMMANDS - 400]


@pytest.mark.parametrize(("number", "change"), [(30, {"hash": b"x"}), (620, {"hash": b"x"}), (401, {"ms": 0})])
def test_a_forged_command_is_found_in_any_part(run, tmp_path, number, change):
    forged = run.played[number - 1]
    records = [replace(one, **change) if one is forged else one for one in run.records]
    verdict = verdicts(tmp_path, run.header, records)
    assert (verdict["valid"], verdict["first_difference"]) == (False, number)


def test_two_honest_halves_of_different_games_are_not_a_run(run, tmp_path):
    first, second = parts_of(run, 2)[0], parts_of(recorded(tmp_path / "b.run", "another"), 2)[1]
    records = [replace(one, ms=0) if isinstance(one, Played) else one for one in first.records[:-1] + second.records]
    verdict = verdicts(tmp_path, run.header, records)
    assert (verdict["valid"], verdict["first_difference"]) == (False, 400)
