"""Records many short bot games, and verifies each in a fresh process with another hash seed and locale."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from typing import Any

import click

from engine.packs.loading import Rules
from engine.turns.seeds import Seed
from game.bots import BOTS, make_bot
from game.cli.bot_games import BotGame, play_game
from game.cli.options import seed_range
from game.cli.parallel.jobs import spread
from game.rules.castle.content import Adventure

RUNS_A_PROCESS = 25
FILM_IN_ONE_PROCESS_OF = 9  # It takes three times as long.
PRESETS = (
    {"preset": "adventure"},
    {"preset": "quick"},
    {"preset": "quick", "layout": "shuffled", "encounters": "often"},
    {"preset": "book"},
)
# A locale that the system lacks acts as C, so Python's own encodings are varied as well.
LOCALES = (
    {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    {"LC_ALL": "C.UTF-8", "LANGUAGE": "en"},
    {"LC_ALL": "ru_RU.KOI8-R", "LANGUAGE": "ru", "PYTHONUTF8": "0", "PYTHONIOENCODING": "koi8-r"},
    {"LC_ALL": "tr_TR.UTF-8", "LANGUAGE": "tr"},
    {"LC_ALL": "de_DE.ISO-8859-1", "LANGUAGE": "de", "PYTHONUTF8": "0", "PYTHONIOENCODING": "latin-1"},
)


class _Recording:
    """Odd seeds play a preset and even ones a castle alone, each with every bot in turn."""

    def __init__(self, most_commands: int) -> None:
        self._most_commands = most_commands

    def __call__(self, rules: Rules, given: Seed) -> BotGame:
        seed = int(given)
        variants = PRESETS if seed % 2 else [{"adventure": name} for name in rules.content[Adventure]]
        games = list(product(variants, BOTS))
        options, bot = games[seed // 2 % len(games)]
        player = make_bot(bot, str(seed), rules.content)
        return play_game(rules, seed, options, player, bot, self._most_commands, records=True)


def record(seeds: range, most_commands: int, folder: Path, jobs: int | None) -> dict[str, dict[str, Any]]:
    """Gives each file's line."""
    lines = {}
    for game in spread(_Recording(most_commands), (), seeds, jobs, None):
        file = folder / f"{game.line['seed']}.run"
        file.write_bytes(game.run or b"")
        lines[str(file)] = game.line
    return lines


def out_of_sync(
    lines: dict[str, dict[str, Any]], runs_a_process: int, jobs: int | None, python: str = sys.executable
) -> list[str]:
    """The files that do not verify to the digest that they were recorded with."""
    files = list(lines)

    def verify(start: int) -> list[dict[str, Any]]:
        process = start // runs_a_process
        film = ["--film"] * (process % FILM_IN_ONE_PROCESS_OF == 0)
        command = [python, "-m", "game", "verify", *film, "--json", *files[start : start + runs_a_process]]
        environment = os.environ | LOCALES[process % len(LOCALES)] | {"PYTHONHASHSEED": str(1 + process)}
        printed = subprocess.run(command, env=environment, stdout=subprocess.PIPE).stdout
        return [json.loads(line) for line in printed.splitlines()]

    with ThreadPoolExecutor(jobs or os.cpu_count()) as pool:
        reports = [report for some in pool.map(verify, range(0, len(files), runs_a_process)) for report in some]
    digests = {report["file"]: report["digest"] for report in reports if report["valid"]}
    return [file for file in files if digests.get(file) != lines[file]["digest"]]


@click.command(help=__doc__)
@click.option("--seeds", type=seed_range, default="1..1000", show_default=True, metavar="A..B")
@click.option("--max-commands", type=click.IntRange(min=0), default=15, show_default=True, metavar="N")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N")
@click.option("--verify-with", default=sys.executable, metavar="PYTHON", help="One that has other libraries.")
def main(seeds: range, max_commands: int, jobs: int | None, verify_with: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        lines = record(seeds, max_commands, Path(folder), jobs)
        faulty = [
            lines[file]["seed"]
            for file in out_of_sync(lines, min(RUNS_A_PROCESS, -(-len(lines) // 8)), jobs, verify_with)
        ]
    commands = sum(line["commands"] for line in lines.values())
    whole = sum(line["outcome"] != "unfinished" for line in lines.values())
    played = f"{len(lines)} runs, {whole} of them to their ends, {commands} commands"
    click.echo(f"{played}: {len(faulty)} out of sync {faulty or ''}".strip())
    sys.exit(bool(faulty))


if __name__ == "__main__":
    main()
