"""Measures the processor time of a window that is left alone, over all its threads, with music on."""

from collections.abc import Iterator
from contextlib import closing

from game.tools.bench.figure import Figure
from game.tools.bench.windows.games import in_the_largest_castle
from game.tools.bench.windows.program import BARE, GAME, Program, fresh_home

SETTLING_SECONDS, SECONDS, QUICK_SECONDS = 5, 20, 0.05
MOST_PERCENT = 2


def measure(*, is_quick: bool) -> Iterator[Figure]:
    settling, seconds = (0, QUICK_SECONDS) if is_quick else (SETTLING_SECONDS, SECONDS)

    def percent_of(module: str, *args: str) -> tuple[float, str]:
        with closing(Program(module, *args)) as program:
            program.rest(settling)
            return round(100 * program.rest(seconds), 2), program.driver

    with fresh_home() as home:
        bare, driver = percent_of(BARE)
        beside = f"a bare tcod program with no sound (SDL's {driver} driver)"
        run = str(in_the_largest_castle(home, "1", is_quick=is_quick))
        for place, args in (("at the title", ()), ("in the largest castle", ("--load", run))):
            ours, _ = percent_of(GAME, *args)
            target = f"under {MOST_PERCENT}% of a core"
            yield Figure(f"an idle window {place}", ours, "% of a core", bare, beside, target, ours < MOST_PERCENT)
