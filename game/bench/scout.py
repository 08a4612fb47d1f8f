"""The `scout` command with no query, so that it works out and prints all that each seed holds.

The pace is taken once each process has done its first seeds, in which it starts and reads the castles' scenes.
"""

from collections.abc import Iterator

from game.bench.command import timed_lines
from game.bench.figure import Figure
from game.bench.windows.program import fresh_home

FIRST_SEEDS, SEEDS, GAMES = 1000, 3000, 50
TARGET, TIMES_ON_TWO = 200, 1.8
UNIT = "seeds a second"


def measure(*, is_quick: bool) -> Iterator[Figure]:
    first, seeds, games = (1, 2, 2) if is_quick else (FIRST_SEEDS, SEEDS, GAMES)
    with fresh_home():
        begun = _pace(1, games, "sim", "--max-commands", "0", "--jobs", "1")
        one = _pace(first, seeds, "scout", "--jobs", "1")
        beside = "beginning a game on each seed"
        yield Figure("scout on one core", one, UNIT, begun, beside, f"{TARGET} {UNIT}", one >= TARGET)
        two = _pace(2 * first, 2 * seeds, "scout", "--jobs", "2")
        target = f"{TIMES_ON_TWO}× the pace on one"
        yield Figure("scout on two cores", two, UNIT, one, "on one", target, two >= TIMES_ON_TWO * one)


def _pace(first: int, seeds: int, *args: str) -> float:
    times = [seconds for seconds, _ in timed_lines(*args, "--seeds", f"1..{first + seeds}")]
    return round(seeds / (times[-1] - times[first - 1]), 1)
