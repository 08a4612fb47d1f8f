"""From starting the process to its first frame presented, for the game and for a bare program, which take turns."""

from collections.abc import Iterator
from contextlib import closing
from statistics import median

from game.tools.bench.figure import Figure
from game.tools.bench.windows.games import on_the_road
from game.tools.bench.windows.program import BARE, GAME, Program, fresh_home

LAUNCHES, SAVED_GAMES, COMMANDS_A_GAME = 15, 10, 300
MOST_TIMES_THE_BARE = 1.5
SETTLING_SECONDS = 2


def measure(*, is_quick: bool) -> Iterator[Figure]:
    launches, games, commands = (1, 1, 5) if is_quick else (LAUNCHES, SAVED_GAMES, COMMANDS_A_GAME)
    with fresh_home() as home:
        Program(GAME).close()
        if not is_quick:
            yield _launches("launch to the title", launches)
        for seed in range(games):
            on_the_road(home, str(seed), commands)
        Program(GAME).close()
        yield _launches(f"launch to the title with {games} saved games", launches)
        if is_quick:
            return
        yield _first_key("down", "an arrow")
        yield _first_key("return", "Enter on Continue")
    with fresh_home(is_warm=False):
        yield _launches("the very first launch to the title, which compiles the packs", 1, has_target=False)


def _launches(name: str, count: int, *, has_target: bool = True) -> Figure:
    ours, theirs = [], []
    for _ in range(count):
        with closing(Program(GAME)) as game:
            ours.append(game.launch_seconds)
        with closing(Program(BARE)) as bare:
            theirs.append(bare.launch_seconds)
    return Figure(
        name,
        round(median(ours) * 1000),
        "ms",
        round(median(theirs) * 1000),
        f"a bare program imports numpy and tcod and opens the window (SDL's {bare.driver} driver)",
        f"at most {MOST_TIMES_THE_BARE}× the bare program" if has_target else "none",
        not has_target or median(ours) <= MOST_TIMES_THE_BARE * median(theirs),
    )


def _first_key(key: str, named: str) -> Figure:
    """The rules are still loading when the title appears. This is the most that a player can notice of it."""
    at_once, later = [], []
    for _ in range(LAUNCHES // 3):
        with closing(Program(GAME)) as game:
            at_once.append(game.press(key))
        with closing(Program(GAME)) as game:
            game.rest(SETTLING_SECONDS)
            later.append(game.press(key))
    name, beside = f"{named} at the instant that the title appears", f"the same key {SETTLING_SECONDS} s later"
    return Figure(name, round(median(at_once) * 1000), "ms", round(median(later) * 1000), beside, "none", True)
