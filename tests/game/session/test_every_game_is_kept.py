"""A game that somebody plays is in a file, in the window, in the terminal and at a hosted table."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from forging import forged_run
from msgspec.structs import replace

from engine.errors import EngineError
from engine.net.server import Connection
from engine.storage.runs.reader import RunFile, read_run
from engine.storage.runs.records import Keyframe, Played
from engine.storage.runs.verifying import verify_run
from game import Game, LoadError
from game.bots import make_bot
from game.bots.playing import play_on
from game.cli import commands
from game.net.host import Host
from game.net.hosted_game import HostedGame
from game.net.hosting import Links
from game.net.messages import VERSION
from game.rules.castle.content import Adventure
from game.session.game_session import GameSession, rules_with
from game.ui.window.app import at_title
from game.ui.window.games import begin_game, open_game, replay_of

RULES_1 = Path(__file__).parents[2] / "golden" / "rules-1"


@pytest.fixture
def shell(home):
    shell = at_title(language="en")
    yield shell
    shell.close_game()


@pytest.fixture
def lone_save(shelved, tmp_path):
    """Made after 8 commands, and taken away from its run."""
    run, saves, _ = shelved
    copy = Path(shutil.copy(saves[1], tmp_path / "lone.save"))
    shutil.rmtree(run.parent)
    return copy


def move(table, times=1):
    for _ in range(times):
        table.apply(table.choices()[0])


def runs_in(home):
    return sorted(home.glob("runs/*.run"))


def read(shell):
    return " ".join(shell.stage.draw().text().replace("│", " ").split())


def hosted(monkeypatch, *words):
    """What `host` prints before it is stopped with Ctrl-C."""

    async def stopped_at_once(hosted_game, _address, _port, listening, *_):
        hosted_game.keep()
        listening(Links("ws://127.0.0.1:1/a", "ws://127.0.0.1:1/b"))

    monkeypatch.setattr("game.cli.subcommands.host.host_table", stopped_at_once)
    return CliRunner().invoke(commands, ["host", "--port", "0", *map(str, words)])


def test_a_table_opened_from_a_lone_save_resumes_where_it_was_stopped(lone_save):
    with closing(HostedGame.of_game(lone_save, ())) as hosted_game:
        hosted_game.keep()
        move(hosted_game.game_session, 3)
        digest = hosted_game.game_session.digest()
    with closing(HostedGame.latest(None, {}, ())) as hosted_game:
        assert (hosted_game.game_session.commands, hosted_game.game_session.digest()) == (11, digest)


def test_a_lone_save_begins_a_run_that_is_watched_and_taken_over_but_not_ranked(lone_save, shell, home):
    open_game(shell, lone_save)
    assert "was saved from is not here" in read(shell)
    move(shell.game_session, 3)
    (run,), digest = runs_in(home), shell.game_session.digest()
    with Game.load(shutil.copy(run, home / "killed.run")) as game:
        assert game.digest() == digest
    shell.leave_game()
    result = CliRunner().invoke(commands, ["verify", "--film", "--json", str(run)])
    line = json.loads(result.stdout)
    assert (result.exit_code, line["valid"], line["loaded"], line["digest"]) == (3, None, True, digest)
    shell.stage.open(replay := replay_of(shell, run))
    for action, command in (("left", 8), ("right", 9), ("last", 11), ("first", 8)):
        replay.act(action)
        assert (replay.command, f"{command}" in read(shell)) == (command, True)
    with closing(GameSession.from_moment_of(run, 9)) as table:
        assert table.commands == 9


def test_a_lone_saves_run_that_was_altered_is_not_valid(lone_save, shell):
    open_game(shell, lone_save)
    move(shell.game_session, 2)
    run = read_run(file := shell.game_session.run_file)
    shell.leave_game()
    file.write_bytes(forged_run(run.header, [*run.records[:-1], replace(run.records[-1], hash=bytes(8))]))
    assert "NOT valid at command 10" in CliRunner().invoke(commands, ["verify", str(file)]).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal")
def test_closing_the_terminal_loses_no_move_of_a_lone_save(lone_save, home):
    command = [sys.executable, "-u", "-m", "game", "play", "--text", "--load", lone_save]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as playing:
        playing.stdin.write(b"1\nsave\n")
        playing.stdin.flush()
        saved = next(line for line in playing.stdout if b".save" in line and str(home).encode() in line)
        playing.send_signal(signal.SIGHUP)
        playing.wait()
    (run,) = runs_in(home)
    assert (RunFile(run).outline.summary.commands > 8, run.stem.encode() in saved) == (True, True)


@pytest.mark.skipif(sys.platform == "win32", reason="it deletes no open file")
@pytest.mark.parametrize("moves_after", [0, 2])
def test_a_run_that_is_deleted_under_its_game_is_written_again(shell, moves_after):
    begin_game(shell, "5", {"adventure": "toll_fort"})
    move(table := shell.game_session, 3)
    shutil.rmtree((file := table.run_file).parent)
    move(table, moves_after)
    shell.leave_game()
    run = read_run(file)
    assert (len(run.played), run.outline.summary.forks) == (3 + moves_after, ())
    assert verify_run(run, rules_with(), film=True)[1] is None


@pytest.mark.skipif(sys.platform == "win32", reason="it deletes no open file")
def test_the_terminal_names_a_file_that_has_the_game(home, monkeypatch, capsys):
    from game.ui import terminal

    def lines():
        yield "1"
        runs_in(home)[0].unlink()
        yield "quit"

    monkeypatch.setattr("builtins.input", lambda _cue, typed=lines(): next(typed))  # noqa: B008
    terminal.play(seed="5", options={"adventure": "toll_fort"}, mods=(), language="en", load=None)
    (run,) = runs_in(home)
    assert (str(run) in capsys.readouterr().out, RunFile(run).outline.summary.commands) == (True, 1)


@pytest.mark.parametrize("other", [b"", b"something else" * 99_999], ids=["emptied", "filled"])
def test_a_game_whose_run_is_written_over_goes_on_in_a_new_one(shell, other):
    begin_game(shell, "5", {"adventure": "toll_fort"})
    move(table := shell.game_session, 3)
    (old := table.run_file).write_bytes(other)
    move(table, 2)
    with Game.load(table.run_file) as game:
        assert (game.digest(), old.read_bytes()) == (table.digest(), other)


def test_a_jump_of_the_developer_begins_a_new_run(shell):
    from game.ui.window.dialogs.developer import _offer_jump

    begin_game(shell, "5", {"adventure": "toll_fort"})
    for _ in play_on(shell.game_session, make_bot("careful", "5", shell.rules.content), 50):
        if any(choice["do"] == "step" for choice in shell.game_session.choices()):
            break
    _offer_jump(shell, shell.game_session, "toll_fort", [*shell.rules.content[Adventure]["toll_fort"].rooms][3])
    for action in ("down", "confirm"):
        shell.stage.screens[-1].act(action)
    move(shell.game_session)
    with Game.load(shell.game_session.run_file) as game:
        assert (game.digest(), len(runs_in(shell.home))) == (shell.game_session.digest(), 2)


def test_the_host_says_what_the_window_says_of_a_damaged_run(shelved, shell, monkeypatch):
    run = shelved[0]
    run.write_bytes(run.read_bytes()[: read_run(run).ends[6] + 20] + bytes(9999))
    told = "You are at the last moment before the damage, after move 6."
    assert told in hosted(monkeypatch, "--load", run).stdout
    assert told in json.loads(hosted(monkeypatch, "--json").stdout)["notices"][0]
    open_game(shell, run)
    assert told in " ".join(map(shell.say, shell.input_log.greeting))


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_second_host_of_a_live_table_is_refused(home, monkeypatch, has_begun):
    with closing(HostedGame.new("5", {"adventure": "toll_fort", "players": "1"}, ())) as first:
        first.begin() if has_begun else first.keep()
        for words in [(), ("--load", first.game_session.run_file)] if has_begun else [()]:
            result = hosted(monkeypatch, *words)
            assert (result.exit_code, "another host has the table" in result.stderr) == (2, True)
    assert "resumed" in hosted(monkeypatch).stdout


def test_a_table_that_cannot_be_recorded_is_not_opened(lone_save, home):
    (home / "runs").write_text("in the way")
    with pytest.raises(EngineError, match="cannot be recorded"):
        HostedGame.of_game(lone_save, ())


def test_chat_outlasts_the_host(home):
    def heard(hosted_game, *requests):
        host, line = Host(hosted_game), Connection(hosted_game.table_file.secret)
        for said in ({"say": "hello", "version": VERSION, "name": "Аня", "token": "a" * 16}, *requests):
            host.receive(line, json.dumps(said))
        return [one["text"]["args"] for one in json.loads(host.next_message(line))["talk"] if one["kind"] == "chat"]

    with closing(HostedGame.new("5", {}, ())) as hosted_game:
        heard(hosted_game, {"say": "chat", "number": 1, "words": "Я за чаем"})
    with closing(HostedGame.latest(None, {}, ())) as hosted_game:
        assert heard(hosted_game) == [{"name": "Аня", "words": "Я за чаем"}]


def test_a_persons_command_is_on_the_disk_before_the_next_and_a_programs_is_not_waited_for(
    shell, tmp_path, monkeypatch
):
    begin_game(shell, "5", {"adventure": "toll_fort"})
    with Game.new("5", adventure="toll_fort", record=tmp_path / "a.run") as game:
        sizes = []
        monkeypatch.setattr(os, "fsync", lambda descriptor: sizes.append(os.fstat(descriptor).st_size))
        move(game)
        move(shell.game_session)
        assert sizes == [shell.game_session.run_file.stat().st_size]


def killed_under_older_rules(run, change=lambda played: played):
    """No hash agrees, as when a component has gained a field."""
    old = read_run(run)
    played = [replace(one, hash=one.hash[::-1]) for one in old.records if isinstance(one, Played)]
    run.write_bytes(forged_run(replace(old.header, fingerprint="older"), [old.records[0], *change(played)]))


def test_a_killed_run_plays_on_under_later_rules_that_tell_the_same(shelved):
    run, _, digests = shelved
    killed_under_older_rules(run)
    with closing(GameSession.load(run, recover=True)) as table:
        assert (table.digest(), table.notices) == (digests[12], [])
        move(table)
        digest = table.digest()
    with Game.load(run) as game:
        assert (game.digest(), RunFile(run).outline.summary.forks) == (digest, ())


@pytest.mark.parametrize("fault", ["other news", "illegal"])
def test_a_killed_run_goes_back_to_where_later_rules_part_from_it_and_says_so(shelved, fault):
    def change(played):
        spoilt = {"frame": read_run(run).records[0].frame} if fault == "other news" else {"command": {"do": "gone"}}
        return [*played[:9], replace(played[9], **spoilt), *played[10:]]

    run, _, digests = shelved
    killed_under_older_rules(run, change)
    with pytest.raises(LoadError, match="its command 10"):
        Game.load(run)
    with closing(GameSession.load(run, recover=True)) as table:
        assert (table.digest(), table.notices[0].args) == (digests[9], {"n": 3})
        move(table)
        assert RunFile(table.run_file).outline.latest_rules.fingerprint == table.rules.fingerprint


@pytest.mark.parametrize(("name", "kept"), [("castle.run", 15), ("road.run", 20)])
def test_a_run_of_rules_1_is_of_other_rules_and_is_watched_and_played_on(name, kept, shell, tmp_path):
    """Command 16 of the castle's run explores past a locked door, at which exploring now stops."""
    run = Path(shutil.copy(RULES_1 / name, tmp_path))
    result = CliRunner().invoke(commands, ["verify", str(run)])
    assert (result.exit_code, "recorded under the rules base 1," in result.stderr, result.stdout) == (3, True, "")
    shell.stage.open(replay := replay_of(shell, run))
    replay.act("last")
    assert replay.command == len(read_run(run).played)
    old = read_run(run)
    run.write_bytes(
        forged_run(
            old.header, [one for one in old.records if not isinstance(one, Keyframe) or one is old.records[0]][:21]
        )
    )
    with closing(GameSession.load(run, recover=True)) as table:
        assert (table.commands, bool(table.notices)) == (kept, kept < 20)
        move(table)
        assert table.commands == kept + 1
