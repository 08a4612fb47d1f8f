"""Whole games of the careful bot on one core, by the `sim` command, from its launch to its last line."""

from collections.abc import Iterator

from game.tools.bench.figure import Figure
from game.tools.bench.release import commands_a_second, first_release, speed_up
from game.tools.bench.verify import QUICK_SEEDS, SEEDS
from game.tools.bench.windows.program import PACKAGES, fresh_home

TARGET = 2


def measure(*, is_quick: bool) -> Iterator[Figure]:
    games = ("sim", "--jobs", "1", *(QUICK_SEEDS if is_quick else SEEDS))
    with fresh_home(), first_release() as release:
        paces = []
        for program in (PACKAGES, release):
            commands_a_second(program, [("sim", *QUICK_SEEDS)])  # Fills the caches.
            paces.append(commands_a_second(program, [games]))
    yield speed_up("the careful bot", paces[0], paces[1], TARGET)
