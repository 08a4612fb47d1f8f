"""Following a route, racing a ghost, and what the play screen says of a run, on the real screens."""

import pytest
from forging import forged_run, retimed
from staged import click, press, shown
from wins import TOLL_FORT, win

from engine.storage.runs.reader import RunFile
from game.session.game_session import GameSession
from game.session.runs.stats import stats_of
from game.ui.window.games import begin_game, race_ghost, watch_run


@pytest.fixture
def file(home):
    (home / "runs").mkdir()
    (file := home / "runs" / "bot.run").write_bytes(forged_run(win(is_short=True).header, win(is_short=True).records))
    return file


def play_the_win(shell):
    for played in win(is_short=True).played:
        shell.stage.screens[-1].controller.apply(played.command)


def test_a_route_is_followed_to_its_own_end_as_practice(shell, file):
    played = win(is_short=True).played
    race_ghost(shell, file, is_guide=True)
    assert f"Route, 1 of {len(played)}" in shown(shell)
    assert "Practice: guided by a route" in shown(shell)
    press(shell, *["f6"] * len(played))
    assert (shell.game_session.outcome, shell.game_session.session.hash) == ("won", played[-1].hash)
    assert {"guided", "practice"} <= {*stats_of(RunFile(shell.game_session.run_file).outline).flags}


def test_the_cursor_waits_on_the_routes_choice(shell, file):
    played = win(is_short=True).played
    at = next(at for at, one in enumerate(played) if one.command.get("option"))
    race_ghost(shell, file, is_guide=True)
    press(shell, *["f6"] * at, "return")
    assert shell.game_session.session.hash == played[at].hash


def test_one_who_leaves_the_route_can_go_back_to_where_they_left_it(shell, file):
    race_ghost(shell, file, is_guide=True)
    press(shell, "f6", "f6")
    shell.stage.screens[-1].controller.apply(next(one for one in shell.game_session.choices() if one["do"] == "lead"))
    assert "You left the route at step 3" in shown(shell)
    press(shell, "f6", "2", "f6")
    assert shell.game_session.session.hash == win(is_short=True).played[2].hash


def test_a_bots_ghost_goes_at_the_pace_that_is_chosen_and_has_an_arrow(shell, file, monkeypatch):
    click(shell, "Runs and records")
    press(shell, "return")
    click(shell, "Race its ghost")
    press(shell, "6", "0", "return")
    play = shell.stage.screens[-1]
    assert (play.race.ghost.ms, "The ghost" in shown(shell)) == (1000 * len(win(is_short=True).played), False)
    monkeypatch.setattr(GameSession, "ms", play.race.ghost.ms)
    assert "← The ghost" in shown(shell)


@pytest.mark.parametrize(("ms", "told"), [(100_000, "You beat the ghost by"), (0, "The ghost beat you by")])
def test_the_ending_says_who_won_the_race(shell, file, ms, told):
    file.write_bytes(retimed(win(is_short=True), ms))
    race_ghost(shell, file)
    shell.game_session._recorder._started -= 1
    play_the_win(shell)
    assert told in shown(shell)


def test_a_friends_quicker_run_is_not_ones_record(shell, file):
    file.write_bytes(retimed(win(is_short=True), 0, runner="Boris", runner_key="b"))
    begin_game(shell, "12", TOLL_FORT)
    play_the_win(shell)
    assert "A personal best" in shown(shell)
    shell.leave_game()
    click(shell, "Runs and records")
    assert "Boris" in shown(shell)
    click(shell, "only the personal bests")
    assert "Boris" not in shown(shell)


def test_in_real_time_a_replay_waits_as_long_as_the_player_did(shell, file):
    file.write_bytes(retimed(win(), 4000))
    watch_run(shell, file)
    replay = shell.stage.screens[-1]
    press(shell, "r", "space")
    seen = []
    for now in (100, 103.9, 104.1, 107.9, 108.1):
        replay.tick(now)
        seen.append(replay.command)
    assert seen == [0, 0, 1, 1, 2]
