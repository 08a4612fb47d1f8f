"""Times a launch, up to the first prompt of a new game, beside a bare program that opens the same window."""

from collections.abc import Iterator
from contextlib import closing
from statistics import median

from game.tools.bench.figure import Figure
from game.tools.bench.windows.program import BARE, GAME, Program, fresh_home

LAUNCHES, MOST_TIMES_THE_BARE = 15, 3
NEW_GAME = (GAME, "--seed", "1", "--preset", "adventure")


def measure(*, is_quick: bool) -> Iterator[Figure]:
    with fresh_home():
        Program(*NEW_GAME).close()
        yield _launches("launch to the first prompt of a new game", 1 if is_quick else LAUNCHES, MOST_TIMES_THE_BARE)
    if not is_quick:
        with fresh_home(is_warm=False):
            yield _launches("the very first launch, which compiles the packs", 1, None)


def _launches(name: str, count: int, most_times: float | None) -> Figure:
    pairs = []
    for _ in range(count):
        with closing(Program(BARE)) as bare, closing(Program(*NEW_GAME)) as game:
            pairs.append((1000 * game.launch_seconds, 1000 * bare.launch_seconds))
    ours, theirs = map(median, zip(*pairs, strict=True))
    beside = f"a bare program imports numpy and tcod and opens the window (SDL's {bare.driver} driver)"
    return Figure.relative(name, ours, "ms", theirs, beside, most_times)
