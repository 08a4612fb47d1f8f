"""Random play over many seeds, looking for faults and for games that go out of sync.

Each seed is played three times, and all three must end on one digest:

1. straight through and recorded, with every seat's view made after each command;
2. with a save and a load before every command;
3. by `verify --film`, in another process with another PYTHONHASHSEED.
"""

import json
import os
import subprocess
import sys
import tempfile
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path

import click

from engine.storage.runs.reader import read_run
from engine.turns.news import GM
from game.bots.playing import play_on
from game.bots.random_bot import RandomBot
from game.cli.options import seed_range
from game.cli.parallel.workers import for_each_seed
from game.cli.subcommands.sim import MOST_COMMANDS
from game.session.game_session import GameSession, rules_with

VARIANTS = (
    {"preset": "adventure"},
    {"preset": "quick", "layout": "shuffled", "rest": "always"},
    {"preset": "book", "encounters": "often"},
    {"adventure": "toll_fort"},
    {"preset": "saga"},
)


class OutOfSync(Exception):
    pass


def sweep_seed(seed: int, most_commands: int = MOST_COMMANDS) -> tuple[str, int]:
    """Its outcome and its number of commands. Raises whatever went wrong."""
    options = VARIANTS[seed % len(VARIANTS)]
    with tempfile.TemporaryDirectory() as folder:
        run, save = Path(folder, "game.run"), Path(folder, "game.save")
        with closing(GameSession.begin(rules_with(), seed, options, run)) as game_session:
            for _ in play_on(game_session, RandomBot(game_session.seed), most_commands):
                game_session.view(GM)  # The film makes the players' view.
            digest, outcome, commands = (
                game_session.digest(),
                game_session.outcome or "unfinished",
                game_session.commands,
            )

        game_session = GameSession.begin(rules_with(), seed, options)
        for played in read_run(run).played:
            with closing(game_session):
                game_session.save(save)
            game_session = GameSession.load(save)
            game_session.apply(played.command, played.seat)
        with closing(game_session):
            if game_session.digest() != digest:
                raise OutOfSync("saving and loading changed the game")

        verify = [sys.executable, "-m", "game", "verify", "--film", "--json", str(run)]
        elsewhere = os.environ | {"PYTHONHASHSEED": str(1 + seed % 1000)}
        report = json.loads(subprocess.run(verify, env=elsewhere, stdout=subprocess.PIPE).stdout)
        if not report["valid"] or report["digest"] != digest:
            raise OutOfSync(f"another process plays another game: {report}")
    return outcome, commands


def _outcome_or_fault(seed: int) -> tuple[str, int]:
    try:
        return sweep_seed(seed)
    except Exception:
        click.echo(f"seed {seed}: {traceback.format_exc()}", err=True)
        return "faulty", 0


@click.command(help=__doc__)
@click.option("--seeds", type=seed_range, default="1..200", show_default=True, metavar="A..B")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N")
def main(seeds: range, jobs: int | None) -> None:
    results = list(for_each_seed(_outcome_or_fault, seeds, jobs))
    outcomes = Counter(outcome for outcome, _ in results)
    counts = ", ".join(f"{outcomes[name]} {name}" for name in ("won", "lost", "unfinished", "faulty"))
    click.echo(f"{len(seeds)} seeds, {sum(commands for _, commands in results)} commands: {counts}")
    sys.exit(bool(outcomes["faulty"]))


if __name__ == "__main__":
    main()
