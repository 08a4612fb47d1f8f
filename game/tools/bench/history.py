"""Times the title screen and the history with many runs, beside the same with a few."""

import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from game.client.settings import Settings, write_settings
from game.tools.bench.figure import Figure
from game.tools.bench.windows.games import on_the_road
from game.tools.bench.windows.program import GAME, Program, fresh_home

FEW, MANY, COMMANDS_A_GAME, LAUNCHES = 10, 1000, 100, 9
MOST_TIMES = 1.5
HISTORY_KEY = "5"


def measure(*, is_quick: bool) -> Iterator[Figure]:
    few, many, commands, launches = (1, 2, 5, 1) if is_quick else (FEW, MANY, COMMANDS_A_GAME, LAUNCHES)
    with fresh_home() as home:
        runs = [on_the_road(home, str(seed), commands) for seed in range(few)]
        write_settings(home, Settings(music=False))  # Making the tunes would compete with the key.
        large_home = Path(shutil.copytree(home, home / "large"))
        for number in range(few, many):
            shutil.copy(runs[number % few], large_home / "runs" / f"{number}.run")
        # They take turns, so that a busy machine slows them alike.
        first, *later = [(*_ms_in(large_home), *_ms_in(home)) for _ in range(1 + launches)]
    title, history, usual_title, usual_history = map(median, zip(*later, strict=True))
    beside = f"with {few}"
    yield Figure.relative(f"launch to the title with {many} runs", title, "ms", usual_title, beside, MOST_TIMES)
    yield Figure.relative(f"key press to the history of {many} runs", history, "ms", usual_history, beside, MOST_TIMES)
    yield Figure.relative(
        f"launch to the title with {many} runs not yet in the cache", first[0], "ms", first[2], beside
    )


def _ms_in(home: Path) -> tuple[float, float]:
    """Return the time from launch to the title, and from there to the history."""
    with closing(Program(GAME, home=home)) as game:
        return 1000 * game.launch_seconds, 1000 * game.press(HISTORY_KEY)
