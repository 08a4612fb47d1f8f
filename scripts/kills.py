"""Kills a playing process at random moments, and checks that it resumes at its last finished command each time."""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from engine.storage.runs.reader import read_run
from engine.storage.runs.verifying import verify_run
from engine.storage.writing import TEMPORARY, previous_of
from game.bots.playing import play_on
from game.bots.random_bot import RandomBot
from game.session.game_session import GameSession, rules_with

PROJECT = Path(__file__).parents[1]
LONGEST_LIFE, SAVE_EVERY = 0.6, 5
PRESETS = ("quick", "saga")


def play(run: Path) -> None:
    """Says each thing once it is done."""
    options = {"preset": PRESETS[int(run.stem) % len(PRESETS)]}
    with closing(
        GameSession.load(run) if run.exists() else GameSession.begin(rules_with(), run.stem, options, run)
    ) as game_session:
        print("played", game_session.commands, game_session.session.hash.hex(), flush=True)
        for _ in play_on(game_session, RandomBot(f"{run.stem} {game_session.commands}"), sys.maxsize):
            print("played", game_session.commands, game_session.session.hash.hex(), flush=True)
            if game_session.commands % SAVE_EVERY == 0:
                print("saving", game_session.commands, flush=True)
                game_session.save(run.with_suffix(".save"))
                print("saved", game_session.commands, flush=True)


def kill_and_resume(folder: Path, kills: int, seed: int) -> Counter[str]:
    """Counts the kills by what the process was doing. Raises `AssertionError` if anything was lost."""
    dice, moments, games, saved = random.Random(seed), Counter[str](), 1, None
    while moments.total() < kills:
        run = folder / f"{games}.run"
        said, was_killed = _said_until_killed(run, dice.uniform(0, LONGEST_LIFE))
        saved = next((int(line[1]) for line in reversed(said) if line[0] == "saved"), saved)
        is_over = _check(run, said, saved)
        if was_killed:
            moments["saving" if said[-1][0] == "saving" else "playing"] += 1
        if is_over or moments.total() == kills:
            whole = read_run(run)
            assert (verify_run(whole, rules_with(), film=True)[1], whole.outline.summary.forks) == (None, ())
            games, saved = games + 1, None
    return moments


def _said_until_killed(run: Path, life: float) -> tuple[list[list[str]], bool]:
    command = [sys.executable, "-m", "scripts.kills", "--play", str(run)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=PROJECT, text=True) as process:
        assert process.stdout
        first = process.stdout.readline()
        time.sleep(life)
        status = process.poll()
        process.kill()
        lines = (first + process.stdout.read()).split("\n")[:-1]
    assert lines and not status, "the game did not go on"
    return [line.split() for line in lines], status is None


def _check(run: Path, said: list[list[str]], saved: int | None) -> bool:
    """Whether the game is over. A command may have been finished just before the process could say so."""
    _, commands, running_hash = next(line for line in reversed(said) if line[0] == "played")
    with closing(GameSession.load(run)) as game_session:
        assert not game_session.notices, game_session.notices
        assert game_session.commands - int(commands) in (0, 1), (
            f"it had played {commands}, and resumed at {game_session.commands}"
        )
        is_over = game_session.outcome is not None
    with closing(GameSession.from_moment_of(run, int(commands))) as game_session:
        assert game_session.session.hash.hex() == running_hash
    save = run.with_suffix(".save")
    if saved is not None:
        with (
            closing(GameSession.load(save)) as game_session,
            closing(GameSession.from_moment_of(run, game_session.commands)) as same,
        ):
            assert game_session.commands >= saved and game_session.digest() == same.digest()
    if previous_of(save).exists():
        GameSession.load(previous_of(save)).close()
    return is_over


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--play", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.play:
        play(arguments.play)
    else:
        with tempfile.TemporaryDirectory() as temporary:
            counts = kill_and_resume(Path(temporary), arguments.kills, arguments.seed)
            games, cut = (len(list(Path(temporary).glob(names))) for names in ("*.run", f".*{TEMPORARY}"))
        print(f"Nothing was lost in {games} games. Killed while: {dict(counts)}; {cut} left a half-written save.")
