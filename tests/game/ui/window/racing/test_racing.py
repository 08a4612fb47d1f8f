"""Replays, hindsight, hidden seeds, restarts, ghosts and records, on the real screens."""

import math
from contextlib import closing

import msgspec
import pytest
import staged
from forging import forged_run
from msgspec.structs import replace
from staged import click, press, record_a_defeat, shown

from engine.storage.runs.reader import read_run
from engine.storage.runs.records import Origin, Played
from engine.storage.runs.verifying import verify_run
from engine.turns.seeds import LONGEST_SEED
from engine.window.input import Press
from game.bots import hindsight, make_bot
from game.bots.hindsight import try_alternatives
from game.bots.playing import play_on
from game.session.game_session import GameSession, rules_with
from game.session.runs.codes import daily_seed
from game.session.runs.stats import stats_of
from game.ui.window.games import begin_game, open_game, race_ghost, watch_run


def recorded(file, seed, options, bot, most):
    """The views that the players had, from the start."""
    with closing(GameSession.begin(rules_with(), seed, options, file, Origin("person"))) as table:
        return [table.view(), *(table.view() for _ in play_on(table, make_bot(bot, seed, table.rules.content), most))]


@pytest.fixture(scope="module")
def long_run(tmp_path_factory):
    file = tmp_path_factory.mktemp("runs") / "long.run"
    return file, recorded(file, "3", {"preset": "quick"}, "careful", 230)


@pytest.fixture(scope="module")
def lost_run(tmp_path_factory):
    file = tmp_path_factory.mktemp("runs") / "lost.run"
    record_a_defeat(file)
    return file


def same(one, other):
    return msgspec.json.decode(msgspec.json.encode(one)) == msgspec.json.decode(msgspec.json.encode(other))


def stats(shell):
    return stats_of(read_run(shell.game_session.run_file).outline)


def test_seeking_anywhere_shows_what_the_players_saw(shell, long_run):
    file, views = long_run
    watch_run(shell, file)
    replay = shell.stage.screens[-1]
    for command in (230, 0, 199, 200, 201, 57, 56, 58):
        replay.jump(command)
        assert same(replay.view, views[command])
    press(shell, "left", "left", "right")
    assert replay.command == 57
    press(shell, "return", *"123", "return")
    assert same(replay.view, views[123])


def test_top_speed_and_a_jump_show_the_same_frame_as_stepping(shell, long_run):
    frames = []
    for keys in (["right"] * 230, ["end"], ["up"] * 9 + ["space"]):
        watch_run(shell, long_run[0])
        replay = shell.stage.screens[-1]
        for key in keys:
            shell.stage.receive(Press(key))
        for moment in range(1000):
            replay.tick(1 + moment / 10)
        frames.append(shown(shell).split("\n")[:-2])
        assert (replay.command, replay.is_playing) == (230, False)
    assert frames[0] == frames[1] == frames[2]


def test_the_timeline_marks_castles_and_fights_and_tab_goes_to_them(shell, long_run):
    file, views = long_run
    watch_run(shell, file)
    assert {"Ω", "×"} <= {*shown(shell).split("\n")[-2][24:]}
    press(shell, "tab")
    first = next(
        at
        for at, view in enumerate(views)
        if view.map.kind == "plan" or (view.battle and view.prompt.kind != "meeting")
    )
    assert shell.stage.screens[-1].command == first


def test_watching_changes_nothing_and_taking_over_asks_first(shell, home, long_run):
    file, views = long_run
    before = file.read_bytes()
    watch_run(shell, file)
    press(shell, "right", "right", "1", "t", "return")
    assert (shell.game_session, list(home.glob("runs/*"))) == (None, [])
    press(shell, "t", "2")
    assert same(shell.game_session.view(), views[2])
    # It was recorded under another home folder, so it is somebody else's too.
    assert (stats(shell).flags, file.read_bytes()) == (("taken_over", "practice", "passed_on"), before)


def test_a_film_takes_nobody_for_a_friend_from_the_game_before(shell, long_run):
    file, views = long_run
    staged.sit(shell, staged.view(party=[staged.hero(999)]))
    shell.leave_game()
    watch_run(shell, file)
    assert shell.friends == {one.id for one in views[0].party}


def test_a_trial_has_other_dice_and_leaves_no_trace(long_run):
    file, views = long_run
    command = next(at for at, view in enumerate(views) if view.battle and view.battle.round)
    with closing(GameSession.from_moment_of(file, command)) as table:
        before, blow, faces = (table.digest(), table.log()), table.choices()[0], set()
        for salt in "abcdefgh":
            with table.session.trial(salt):
                faces.add(next(line.roll.faces for line in table.apply(blow) if line.roll))
        assert (table.digest(), table.log(), table.commands) == (*before, command)
        assert len(faces) > 3


def test_hindsight_weighs_the_last_decision_and_the_way_into_the_battle(lost_run, monkeypatch):
    monkeypatch.setattr(hindsight, "TRIALS", 4)
    found, played = [], read_run(lost_run).played
    list(try_alternatives(lost_run, (), found))
    assert found[0].commands == len(played) - 1
    assert {way.tried for decision in found for way in decision.ways} == {4}
    assert any(way.lived for decision in found for way in decision.ways)
    for decision in found:
        assert [way.choice.command for way in decision.ways if way.was_taken] in (
            [],
            [played[decision.commands].command],
        )


def test_after_a_defeat_the_game_can_be_taken_over_at_another_choice(shell, lost_run):
    open_game(shell, lost_run)
    click(shell, "Could I have lived?")
    shell.stage.screens[-1].tick(-math.inf)
    press(shell, "1", "2")
    assert (shell.game_session.outcome, shell.game_session.commands) == (None, len(read_run(lost_run).played) - 1)


def test_a_random_seed_is_on_no_screen_until_the_ending(shell):
    press(shell, "return")
    seed, seen = shell.game_session.seed, []
    for keys in (["escape"], ["escape", "f9", "escape"]):
        press(shell, *keys)
        seen.append(shown(shell))
    assert (shell.game_session.seed, stats(shell).flags) == (seed, ("practice",))
    shell.leave_game()
    for keys in ([], ["6"], ["escape", "5"], ["1"]):
        press(shell, *keys)
        seen.append(shown(shell))
    assert seed not in "".join(seen)
    open_game(shell, shell.save_library.latest().file)
    list(play_on(shell.game_session, make_bot("reckless", "1", shell.rules.content), 5000))
    open_game(shell, shell.game_session.run_file)
    assert seed in shown(shell)


def test_a_second_try_at_the_daily_is_practice(shell):
    click(shell, "Seed of the day")
    first = stats(shell)
    press(shell, "f9")
    assert (first.seed, first.category.seed, first.flags) == (daily_seed(), "daily", ())
    assert (stats(shell).seed, stats(shell).flags) == (first.seed, ("practice",))


def test_one_key_starts_the_same_game_again(shell):
    begin_game(shell, "5", {"preset": "quick", "encounters": "often"})
    start = shell.game_session.digest()
    press(shell, "1", "f9")
    assert (shell.game_session.digest(), stats(shell).flags) == (start, ())


@pytest.mark.parametrize("seed", ["два слова", "—" * LONGEST_SEED], ids=["two words", "nine signs to a letter"])
def test_a_copied_code_is_pasted_as_a_new_game(shell, seed):
    begin_game(shell, seed, {"preset": "book", "adventure": "old_mill"})
    start = shell.game_session.digest()
    press(shell, "escape")
    click(shell, "Copy the code")
    shell.leave_game()
    press(shell, "2", "shortcut+v", "return")
    assert shell.game_session.digest() == start


def test_no_to_a_question_and_a_cancelled_form_record_nothing(shell):
    begin_game(shell, "7", {})
    before = shell.game_session.digest(), shell.game_session.run_file.read_bytes()
    press(shell, "1", "return", "a", "escape", "escape", "escape", "escape", "f2")
    assert (shell.game_session.digest(), shell.game_session.run_file.read_bytes()) == before


def test_a_ghost_is_where_its_run_was_at_that_time(shell, long_run, tmp_path, monkeypatch):
    file, views = long_run
    run, seconds = read_run(file), iter(range(1, 1000))
    paced = [replace(one, ms=1000 * next(seconds)) if isinstance(one, Played) else one for one in run.records]
    (tmp_path / "ghost.run").write_bytes(forged_run(run.header, paced))
    race_ghost(shell, tmp_path / "ghost.run")
    press(shell, "1")
    away = next(at for at, view in enumerate(views) if view.map.party != views[0].map.party)
    for ms, view in ((1000 * away - 1, views[away - 1]), (1000 * away, views[away])):
        monkeypatch.setattr(GameSession, "ms", ms)
        assert shell.stage.screens[-1].race.ghost_on(view.map) == view.map.party
    assert verify_run(read_run(shell.game_session.run_file), shell.rules)[1] is None


def test_the_personal_best_is_the_quickest_ranked_win(shell, home, tmp_path):
    assert recorded(tmp_path / "won.run", "4", {"adventure": "toll_fort"}, "careful", 400)[-1].outcome == "won"
    run = read_run(tmp_path / "won.run")
    (home / "runs").mkdir(parents=True)
    for seconds, origin in ((50, Origin("bot:careful")), (70, Origin("person")), (90, Origin("person"))):
        records = [replace(one, ms=1000 * seconds) if isinstance(one, Played) else one for one in run.records]
        (home / "runs" / f"{seconds}.run").write_bytes(forged_run(replace(run.header, origin=origin), records))
    click(shell, "Runs and records")
    click(shell, "only the personal bests")
    assert [time in shown(shell) for time in ("0:50", "1:10", "1:30")] == [False, True, False]
    open_game(shell, home / "runs" / "90.run")
    assert "Your best is 1:10.0" in shown(shell)
