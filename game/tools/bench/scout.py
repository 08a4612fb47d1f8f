"""Times the `scout` command with no query, so that it works out and prints all that each seed holds.

The pace is taken once each process has done its first seeds, in which it starts and reads the castles' scenes.
"""

from collections.abc import Iterator
from statistics import median

from game.tools.bench.command import timed_lines
from game.tools.bench.figure import Figure
from game.tools.bench.windows.program import fresh_home

FIRST_SEEDS, SEEDS, GAMES, TURNS = 1000, 3000, 50, 5
TARGET, TIMES_ON_TWO = 200, 1.8
UNIT = "seeds a second"


def measure(*, is_quick: bool) -> Iterator[Figure]:
    first, seeds, games, turns = (1, 2, 2, 1) if is_quick else (FIRST_SEEDS, SEEDS, GAMES, TURNS)
    with fresh_home():
        begun = _pace(1, games, "sim", "--max-commands", "0", "--jobs", "1")
        # They take turns, as a shared machine's own pace drifts by more than the margin.
        paces = [[_pace(n * first, n * seeds, "scout", "--jobs", str(n)) for n in (1, 2)] for _ in range(turns)]
        wild = median(_pace(first, seeds, "scout", "--jobs", "1", "--preset", "saga") for _ in range(turns))
    one, two = map(median, zip(*paces, strict=True))
    yield Figure(
        "scout on one core", one, UNIT, begun, "beginning a game on each seed", f"{TARGET} {UNIT}", one >= TARGET
    )
    yield Figure("scout of wild lands", wild, UNIT, one, "of the book's", f"{TARGET} {UNIT}", wild >= TARGET)
    target = f"{TIMES_ON_TWO}× the pace on one"
    yield Figure("scout on two cores", two, UNIT, one, "on one", target, two >= TIMES_ON_TWO * one)


def _pace(first: int, seeds: int, *args: str) -> float:
    times = [seconds for seconds, _ in timed_lines(*args, "--seeds", f"1..{first + seeds}")]
    return round(seeds / (times[-1] - times[first - 1]), 1)
