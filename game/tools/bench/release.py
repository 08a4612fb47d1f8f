"""The first release, which the speed of the rules is measured against. It runs on this game's Python and libraries."""

import json
import os
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.tools.bench.command import timed_lines
from game.tools.bench.figure import Figure
from game.tools.bench.windows.program import PACKAGES, ProgramError

COMMIT, FOLDER_VARIABLE = "a0071ea", "ENCHANTED_LAND_RELEASE"


@contextmanager
def first_release() -> Iterator[Path]:
    """Give a folder with its files: the one that the variable names, or a copy from this checkout's history."""
    if named := os.environ.get(FOLDER_VARIABLE):
        yield Path(named).absolute()
        return
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        try:
            subprocess.run(["git", "archive", "-o", archive, COMMIT], cwd=PACKAGES, check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            raise ProgramError(f"git cannot give commit {COMMIT} here; set {FOLDER_VARIABLE} to a copy of it") from None
        with zipfile.ZipFile(archive) as files:
            files.extractall(folder)
        yield Path(folder)


def commands_a_second(program: Path, calls: list[tuple[str, ...]]) -> float:
    """Run each call in a process of its own, and divide the commands that they report by their time."""
    outputs = [list(timed_lines(*call, program=program)) for call in calls]
    commands: int = sum(json.loads(line)["commands"] for lines in outputs for _, line in lines)
    return round(commands / sum(lines[-1][0] for lines in outputs), 1)


def speed_up(name: str, now: float, then: float, target: float) -> Figure:
    return Figure(name, now, "commands a second", then, f"release {COMMIT}", f"{target}× that", now >= target * then)
