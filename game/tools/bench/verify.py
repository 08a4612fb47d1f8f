"""The `verify` command on a whole game of the careful bot, from its launch to its last line."""

from collections.abc import Iterator
from pathlib import Path

from game.tools.bench.figure import Figure
from game.tools.bench.release import commands_a_second, first_release, speed_up
from game.tools.bench.windows.program import PACKAGES, fresh_home

SEEDS, QUICK_SEEDS = ("--seeds", "1..3"), ("--seeds", "1..1", "--max-commands", "10")
TARGETS = {"1": ("on one core", 2), "2": ("on two cores, one file at a time", 3.3)}


def measure(*, is_quick: bool) -> Iterator[Figure]:
    with fresh_home() as home, first_release() as release:
        runs: dict[Path, list[Path]] = {}
        for program in (PACKAGES, release):
            folder = home / str(len(runs))
            commands_a_second(program, [("sim", *(QUICK_SEEDS if is_quick else SEEDS), "--record", str(folder))])
            runs[program] = sorted(folder.glob("*.run"))
        then = commands_a_second(release, [("verify", str(run)) for run in runs[release]])
        for jobs, (cores, target) in TARGETS.items():
            now = commands_a_second(PACKAGES, [("verify", "--jobs", jobs, str(run)) for run in runs[PACKAGES]])
            yield speed_up(f"verify {cores}", now, then, target)
