"""A few seeds of the sweep, and the golden files."""

import pytest

from engine.storage.runs.reader import read_run
from engine.storage.runs.verifying import verify_run
from game.session.game_session import rules_with
from scripts.refresh import GOLDEN, GOLDEN_GAMES
from scripts.sweep import VARIANTS, sweep_seed


@pytest.mark.parametrize("seed", range(len(VARIANTS)))
def test_random_play_survives_a_save_before_every_command_and_another_process(seed):
    outcome, commands = sweep_seed(seed, most_commands=100)
    assert commands == 100 or outcome != "unfinished"


@pytest.mark.parametrize("name", GOLDEN_GAMES)
def test_the_golden_runs_play_as_they_did(name):
    """If one fails, a command now does something else: raise the base pack's version, and `scripts.refresh`."""
    run, rules = read_run(GOLDEN / f"{name}.run"), rules_with()
    assert (run.header.fingerprint, verify_run(run, rules)[1]) == (rules.fingerprint, None)
