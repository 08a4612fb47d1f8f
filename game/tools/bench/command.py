"""Runs one of the game's commands in a new process, as a user does."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from game.tools.bench.windows.program import PACKAGES, ProgramError, environment


def timed_lines(*args: str, program: Path = PACKAGES) -> Iterator[tuple[float, bytes]]:
    """Yield each line that a command prints with `--json`, and the seconds from its launch until then."""
    started, command = time.perf_counter(), [sys.executable, "-m", "game", *args, "--json"]
    variables = environment() | {"PYTHONPATH": str(program)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=program, env=variables) as process:
        for line in process.stdout or ():
            yield time.perf_counter() - started, line
    if process.returncode:
        raise ProgramError(f"`{args[0]}` ended with status {process.returncode}")
