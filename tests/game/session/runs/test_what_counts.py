"""Which runs count for records, which game Continue opens, and what a typed seed means."""

import json
import math
import os
import shutil
import sys
import unicodedata
from contextlib import closing

import pytest
from click.testing import CliRunner

from engine.storage.runs.reader import RunFile
from engine.turns.seeds import random_seed
from engine.window.input import Press
from game import Game, LoadError
from game.cli import commands
from game.net.host import Host
from game.net.hosted_game import HostedGame
from game.net.table_file import BOT
from game.session.runs.codes import daily_seed
from game.session.runs.stats import stats_of
from game.session.save_library import SaveLibrary
from game.ui import terminal
from game.ui.window.app import at_title
from game.ui.window.games import begin_game, open_game, watch_run
from game.ui.window.title.new_game import NewGame

FORT = {"adventure": "toll_fort"}


@pytest.fixture
def shell(home):
    shell = at_title(language="en", is_developer=True)
    yield shell
    shell.close_game()


def move(table, times=1):
    for _ in range(times):
        table.apply(table.choices()[0])


def played(shell, seed, moves=3):
    """The run of a game in the window, which is left open."""
    begin_game(shell, seed, FORT)
    move(shell.game_session, moves)
    return shell.game_session.run_file


def flags(run):
    return stats_of(RunFile(run).outline).flags


def continued(shell, run):
    shell.leave_game()
    open_game(shell, run)
    move(shell.game_session)
    shell.leave_game()
    return flags(run)


def restart(shell, run):
    shell.stage.receive(Press("f9"))
    move(shell.game_session)


def restart_and_delete(shell, run):
    restart(shell, run)
    copy = shell.game_session.run_file
    shell.leave_game()
    copy.unlink()


def type_the_seed(shell, run):
    begin_game(shell, shell.game_session.seed, {"preset": "quick"})


def take_over(shell, run):
    shell.leave_game()
    watch_run(shell, run)
    for key in ("t", "down", "return"):
        shell.stage.receive(Press(key))
    move(shell.game_session)


def play_a_lone_save(shell, run):
    shell.game_session.save(shell.home / "saves" / "a.save")
    shell.leave_game()
    open_game(shell, (shell.home / "saves" / "a.save").rename(shell.home / "a.save"))
    move(shell.game_session)


def play_a_copy(shell, run):
    shell.leave_game()
    open_game(shell, shutil.copy(run, shell.home / "copy.run"))
    move(shell.game_session)


def play_a_copy_by_program(shell, run):
    with Game.load(shutil.copy(run, shell.home / "copy.run")) as game:
        move(game)


def print_the_book(shell, run):
    words = [
        "print",
        "--seed",
        shell.game_session.seed,
        "--adventure",
        "toll_fort",
        "--out",
        str(shell.home / "a.html"),
    ]
    assert CliRunner().invoke(commands, words).exit_code == 0


ROUTES = [
    restart,
    restart_and_delete,
    type_the_seed,
    take_over,
    play_a_lone_save,
    play_a_copy,
    play_a_copy_by_program,
    print_the_book,
]


@pytest.mark.parametrize("seed", [lambda: None, daily_seed], ids=["random", "daily"])
@pytest.mark.parametrize("route", ROUTES)
def test_once_a_seed_is_rehearsed_or_shown_the_original_is_practice(shell, seed, route):
    route(shell, run := played(shell, seed()))
    assert continued(shell, run) == ("practice",)


@pytest.mark.parametrize("seed", [lambda: None, daily_seed, lambda: "5"], ids=["random", "daily", "set"])
def test_closing_saving_watching_and_a_restart_with_no_move_leave_a_run_ranked(shell, seed):
    run = played(shell, seed())
    save = shell.save_library.save(shell.game_session)
    shell.stage.receive(Press("f9"))
    shell.leave_game()
    watch_run(shell, run)
    open_game(shell, save)
    move(shell.game_session)
    assert continued(shell, run) == ()


def test_a_set_seed_may_be_rehearsed(shell):
    restart(shell, run := played(shell, "5"))
    assert continued(shell, run) == ()


def test_a_daily_that_a_program_has_played_is_practice(shell):
    Game.new(daily_seed()).close()
    assert flags(played(shell, daily_seed())) == ("practice",)


def test_a_hidden_seed_stays_hidden_in_a_lone_save(shell):
    play_a_lone_save(shell, played(shell, None))
    for key in ("return", "escape"):
        shell.stage.receive(Press(key))
    assert ("hidden" in (screen := shell.stage.draw().text()), shell.game_session.seed in screen) == (True, False)


@pytest.mark.parametrize("moves", [0, 1])
def test_time_spent_thinking_is_kept(shell, monkeypatch, moves):
    clock = [100.0]
    monkeypatch.setattr("time.monotonic", lambda: clock[0])
    run = played(shell, "5", moves)
    for sitting in (1, 2):
        clock[0] += 20
        shell.leave_game()
        clock[0] += 500
        open_game(shell, run)
        assert shell.game_session.ms == 20_000 * sitting
    move(shell.game_session)
    shell.leave_game()
    line = json.loads(CliRunner().invoke(commands, ["verify", "--film", "--json", str(run)]).stdout)
    assert (line["valid"], line["ms"], flags(run)) == (True, 40_000, ())


def test_a_run_that_is_opened_and_closed_many_times_stays_readable(shell, monkeypatch):
    for module in ("reader", "recording"):
        monkeypatch.setattr(f"engine.storage.runs.{module}.MOST_RECORDS_A_STRETCH", 6)
    run = played(shell, "5", 1)
    for _ in range(8):
        shell.leave_game()
        open_game(shell, run)
    assert continued(shell, run) == ()


def test_a_persons_run_that_a_program_plays_on_is_marked(shell):
    run = played(shell, "5")
    shell.leave_game()
    Game.load(run).close()
    assert flags(run) == ()
    with Game.load(run) as game:
        move(game)
    assert flags(run) == ("bot",)


@pytest.mark.parametrize(("is_terminal", "expected"), [(True, ()), (False, ("bot",))])
@pytest.mark.parametrize("is_new", [True, False])
def test_text_that_is_piped_in_is_a_programs(shell, home, monkeypatch, is_terminal, expected, is_new):
    run = None if is_new else played(shell, "5", 0)
    shell.leave_game()
    monkeypatch.setattr("builtins.input", lambda _cue, typed=iter(["1", "quit"]): next(typed))  # noqa: B008
    monkeypatch.setattr(sys.stdin, "isatty", lambda: is_terminal)
    terminal.play(seed="5" if is_new else None, options=FORT if is_new else {}, mods=(), language="en", load=run)
    assert [flags(file) for file in home.glob("runs/*.run")] == [expected]


def test_the_developers_tools_mark_a_run_at_once(shell):
    run = played(shell, "5")
    shell.stage.receive(Press("f12"))
    assert flags(run) == ("practice", "developer")


def test_a_bot_in_a_players_seat_marks_a_hosted_run(home):
    with closing(HostedGame.new("5", FORT | {"players": "1"}, ())) as hosted_game:
        hosted_game.table_file.sitters["player"] = BOT
        hosted_game.begin()
        host = Host(hosted_game)
        host._roster.visitors = {None: None}
        host._roster.seats_of_those_present, host._broadcast = set, lambda _table: None
        host._roster.latecomer = lambda: None
        host.work()
        assert (hosted_game.game_session.commands, flags(hosted_game.game_session.run_file)) == (1, ("bot",))


@pytest.mark.skipif(sys.platform == "win32", reason="it replaces no open file")
@pytest.mark.parametrize("moves_since", [0, 2], ids=["identical", "earlier"])
def test_a_run_that_a_sync_tool_swaps_for_a_copy_still_counts(shell, home, moves_since):
    copy = shutil.copy(run := played(shell, None), home / "copy")
    move(shell.game_session, moves_since)
    os.replace(copy, run)  # noqa: PTH105
    move(shell.game_session)
    shell.leave_game()
    line = json.loads(CliRunner().invoke(commands, ["verify", "--film", "--json", str(run)]).stdout)
    assert (line["valid"], line["commands"], flags(run), [*run.parent.iterdir()]) == (True, 4 + moves_since, (), [run])


def test_a_random_seed_has_64_bits_and_is_short():
    seeds = [random_seed() for _ in range(2000)]
    bits = sum(math.log2(len(set(letters))) for letters in zip(*seeds, strict=False))
    assert (bits >= 64, max(map(len, seeds)) <= 16) == (True, True)


def test_continue_opens_the_game_begun_by_a_restart(shell, home):
    played(shell, "5")
    shell.stage.receive(Press("f9"))
    run = shell.game_session.run_file
    shell.leave_game()
    assert SaveLibrary(home).latest().file == run


def test_continue_opens_the_game_played_last_whatever_the_files_times(shell, home, tmp_path):
    runs = [played(shell, seed) for seed in "123"]
    continued(shell, runs[1])
    assert shell.save_library.latest().file == runs[1]
    copy = shutil.copytree(home, tmp_path / "copy")
    for seconds, run in enumerate((runs[1], runs[2], runs[0])):
        os.utime(copy / "runs" / run.name, (10**9 + seconds,) * 2)
    assert [entry.file.name for entry in SaveLibrary(copy).entries()] == [runs[at].name for at in (1, 2, 0)]


def test_the_list_of_games_is_the_same_from_its_cache_and_with_that_damaged(shell, home, monkeypatch):
    played(shell, "5")
    shell.save_library.save(shell.game_session)
    shell.leave_game()
    entries = list(SaveLibrary(home).entries())
    with monkeypatch.context() as patch:
        patch.setattr("game.session.save_library.RunFile", None)
        assert list(SaveLibrary(home).entries()) == entries
    (home / "cache" / "library").write_bytes(b"spoilt")
    assert list(SaveLibrary(home).entries()) == entries


def test_host_resumes_the_table_hosted_last_whatever_the_files_times(home):
    for seconds, seed in ((2, "1"), (1, "2")):
        with closing(HostedGame.new(seed, {}, ())) as hosted_game:
            hosted_game.keep()
        os.utime(hosted_game.file, (10**9 + seconds,) * 2)
    with closing(HostedGame.latest(None, {}, ())) as hosted_game:
        assert hosted_game.table_file.seed == "2"


@pytest.mark.parametrize(
    ("typed", "seed", "preset"),
    [
        (" 42 ", "42", "saga"),
        (unicodedata.normalize("NFD", "Зимний"), "Зимний", "saga"),
        ("EL:42:book: cards = open", "42", "book"),
    ],
)
def test_a_seed_means_the_same_in_the_window_and_on_the_command_line(shell, tmp_path, typed, seed, preset):
    shell.stage.open(form := NewGame(shell))
    form.act("down")
    form.type(typed)
    form.act("confirm")
    offered_first = ["--preset", "saga"] * (preset == "saga")
    CliRunner().invoke(commands, ["pipe", "--seed", typed, *offered_first, "--record", str(tmp_path / "a.run")])
    setups = [RunFile(run).outline.header.setup for run in (shell.game_session.run_file, tmp_path / "a.run")]
    assert (setups[0], setups[0].seed, dict(setups[0].options)["preset"]) == (setups[1], seed, preset)


def test_a_mod_that_a_game_lacks_is_refused_and_not_ignored(home, tmp_path):
    with Game.new("5", adventure="toll_fort") as game:
        game.save(save := tmp_path / "a.save")
    with pytest.raises(LoadError, match="without the mod 'hunger'"):
        Game.load(save, mods=["hunger"])
    for words in (["play", "--text"], ["host"], ["play"]):
        result = CliRunner().invoke(commands, [*words, "--load", str(save), "--mod", "hunger"])
        assert (result.exit_code, "without the mod 'hunger'" in result.stderr) == (2, True)


def test_the_splits_of_a_modded_run_have_its_own_words(home, tmp_path):
    words = ["--seeds", "1", "--jobs", "1", "--mod", "dead_letters", "--adventure", "dead_letters"]
    assert "1 won" in CliRunner().invoke(commands, ["sim", *words, "--record", str(tmp_path)]).stdout
    with Game.new("1", mods=["dead_letters"], adventure="dead_letters") as game:
        rules = game._game_session.rules
    name = rules.catalogue.wording["ru"][rules.content.checked["adventures"]["dead_letters"]["name"]]
    CliRunner().invoke(commands, ["splits", str(tmp_path / "1.run"), str(tmp_path / "a.lss"), "--lang", "ru"])
    written = (tmp_path / "a.lss").read_text("utf-8")
    assert (f"<Name>{name}</Name>" in written, f"<CategoryName>{name}" in written) == (True, True)


def test_a_random_seed_can_be_scouted_and_played_by_a_bot(home, tmp_path):
    words = ["--seed", seed := random_seed(), "--seed", "../Зима", "--adventure", "toll_fort", "--jobs", "1", "--json"]
    for more in (["scout"], ["sim", "--max-commands", "2", "--record", str(tmp_path / "runs")]):
        lines = CliRunner().invoke(commands, [*more, *words]).stdout.splitlines()
        assert [json.loads(line)["seed"] for line in lines] == [seed, "../Зима"]
    assert {RunFile(file).outline.header.setup.seed for file in (tmp_path / "runs").iterdir()} == {seed, "../Зима"}
