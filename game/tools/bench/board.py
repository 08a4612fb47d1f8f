"""Times `board` on a folder of runs and on one ten times as large, and watches the memory of all its processes."""

import contextlib
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from game.tools.bench.command import timed_lines
from game.tools.bench.figure import Figure
from game.tools.bench.memory import megabytes_of
from game.tools.bench.windows.program import PACKAGES, ProgramError, environment, fresh_home

RUNS, TIMES = 20, 10
MOST_TIMES_THE_MEMORY = 1.2
SECONDS_BETWEEN_LOOKS = 0.2


def measure(*, is_quick: bool) -> Iterator[Figure]:
    runs, game = (1, ("--max-commands", "2")) if is_quick else (RUNS, ("--preset", "saga"))
    with fresh_home() as home:
        few, many = home / "few", home / "many"
        list(timed_lines("sim", "--seeds", f"1..{runs}", "--record", str(few), *game))
        for copy in range(TIMES):
            shutil.copytree(few, many / str(copy))
        (seconds, megabytes), (more_seconds, more_megabytes) = _board(few), _board(many)
    name, beside = f"board of {runs * TIMES} runs", f"of {runs}"
    yield Figure.relative(name, more_seconds, "s", seconds, beside, TIMES)
    yield Figure.relative(f"{name}: memory", more_megabytes, "MB", megabytes, beside, MOST_TIMES_THE_MEMORY)


def _board(folder: Path) -> tuple[float, float]:
    command = [sys.executable, "-m", "game", "board", str(folder), "--html", f"{folder}.html"]
    started, most = time.perf_counter(), 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=PACKAGES, env=environment()) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):  # A process ended as it was looked at.
                most = max(most, megabytes_of(process.pid))
            time.sleep(SECONDS_BETWEEN_LOOKS)
    if process.returncode:
        raise ProgramError(f"`board` ended with status {process.returncode}")
    return time.perf_counter() - started, most
