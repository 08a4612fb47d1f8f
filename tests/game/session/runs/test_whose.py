"""A run says whose it is, and only one's own make records."""

import shutil
from contextlib import closing
from dataclasses import replace

import pytest
from forging import retimed
from wins import TOLL_FORT, win

from engine.errors import SetupError
from engine.storage.runs.reader import RunFile, read_run
from engine.storage.runs.verifying import verify_run
from game.session.codex import current_codex
from game.session.game_session import rules_with
from game.session.runs.bests import Contest, personal_bests
from game.session.runs.runner import Runner, name_runner, read_runner
from game.session.runs.starting import load_game, start_game
from game.session.runs.stats import stats_of
from game.session.save_library import SaveLibrary

EXPLORE = {"do": "explore"}


def stats(file):
    return stats_of(RunFile(file).outline)


def begun():
    with closing(start_game(rules_with(), "12", TOLL_FORT)) as game_session:
        game_session.apply(EXPLORE)
        return game_session.run_file


def test_a_new_name_keeps_ones_older_runs(home):
    nameless = begun()
    name_runner(home, " Марья Моревна ")
    named = begun()
    assert [stats(file).runner.name for file in (nameless, named)] == ["", "Марья Моревна"]
    assert len(SaveLibrary(home).own_runs()) == 2
    with pytest.raises(SetupError):
        name_runner(home, "two\nlines")
    assert read_runner(home).name == "Марья Моревна"


@pytest.mark.parametrize(
    ("theirs", "is_own"),
    [
        (Runner("", "k"), True),
        (Runner("Anna", "x"), True),
        (Runner(), True),
        (Runner("", "x"), False),
        (Runner("Boris", "x"), False),
    ],
)
def test_a_run_is_ones_own_by_its_key_or_its_name_or_for_want_of_both(theirs, is_own):
    assert Runner("Anna", "k").owns(theirs) == is_own
    assert not Runner("", "k").owns(Runner("", "x"))


def test_a_friends_run_is_not_continued_and_adds_nothing_to_the_codex(home, tmp_path, monkeypatch):
    monkeypatch.setenv("ENCHANTED_LAND_HOME", str(shutil.copytree(home, tmp_path / "friend")))
    theirs = begun()
    monkeypatch.setenv("ENCHANTED_LAND_HOME", str(home))
    (home / "runs").mkdir()
    copy, library = home / "runs" / "theirs.run", SaveLibrary(home)
    shutil.copy(theirs, copy)
    assert (library.latest(), library.own_runs(), current_codex(home, library.entries()).met) == (None, [], {})
    load_game(copy, ()).close()
    assert (stats(copy).flags, library.latest().file, library.own_runs()) == (("passed_on",), copy, [])


def test_each_time_that_a_run_is_opened_again_counts_even_after_a_kill(home):
    file = begun()
    assert stats(file).resumed == 0
    with closing(load_game(file, ())) as game_session:
        game_session.apply(game_session.choices()[0])
        killed = file.read_bytes()
    file.write_bytes(killed)
    load_game(file, ()).close()
    assert (stats(file).resumed, stats(file).is_ranked) == (2, True)
    assert verify_run(read_run(file), rules_with(), film=True)[1] is None


def test_records_are_kept_by_seed_and_category_in_tenths_and_in_commands(tmp_path):
    (file := tmp_path / "won.run").write_bytes(retimed(win(), 1000))
    first = replace(stats(file), ms=50_090, commands=60, began=1)
    same_tenth = replace(first, ms=50_000, commands=50, began=2)
    other_seed = replace(first, seed="13", ms=49_999, commands=70, began=3)
    bests, category = personal_bests([other_seed, same_tenth, first]), first.category
    assert bests[Contest(category)] is bests[Contest(category, "13", "commands")] is other_seed
    assert bests[Contest(category, "12")] is first
    assert bests[Contest(category, None, "commands")] is bests[Contest(category, "12", "commands")] is same_tenth
