"""Measures resident memory: of the window in a long game, and of one process that plays game after game."""

import multiprocessing
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil

from game.bots import BOTS, make_bot
from game.bots.playing import play_on
from game.rules.castle.content import Adventure
from game.rules.core.options import Preset
from game.session.game_session import GameSession, rules_with
from game.tools.bench.figure import Figure
from game.tools.bench.windows.games import on_the_road
from game.tools.bench.windows.key_planner import KeyPlanner
from game.tools.bench.windows.program import BARE, GAME, Program, fresh_home

COMMANDS_BEFORE, KEYS = 1200, 1500
GAMES, SETTLED_AFTER = 1000, 250
COMMANDS_A_GAME, COMMANDS_A_LONG_GAME, LONG_ONE_IN = 6, 200, 50
MOST_MEGABYTES, MOST_PERCENT_MORE = 320, 3


def measure(*, is_quick: bool) -> Iterator[Figure]:
    with fresh_home() as home:
        yield _in_play(home, *((5, 3) if is_quick else (COMMANDS_BEFORE, KEYS)))
        yield _game_after_game(home, *((2, 1) if is_quick else (GAMES, SETTLED_AFTER)))


def megabytes_of(pid: int | None = None) -> float:
    """Return the memory of a process and its children, as on Windows the one that is started only starts Python."""
    process = psutil.Process(pid)
    return round(float(sum(one.memory_info().rss for one in (process, *process.children(recursive=True)))) / 1e6, 1)


def _in_play(home: Path, commands: int, keys: int) -> Figure:
    run = on_the_road(home, "1", commands)
    with closing(KeyPlanner(run, ())) as planner:
        pressed = planner.pressed(planner.exploring(), keys)

    def most_used_by(*args: str) -> float:
        with closing(Program(*args)) as program:
            return max(megabytes_of(program.pid) for _ in map(program.press, pressed))

    name, ours = (
        f"memory in play, the most over {len(pressed)} keys after {commands} commands",
        most_used_by(GAME, "--load", str(run)),
    )
    beside, target = "a bare tcod program given the same keys", f"under {MOST_MEGABYTES} MB"
    return Figure(name, ours, "MB", most_used_by(BARE), beside, target, ours < MOST_MEGABYTES)


def _game_after_game(home: Path, games: int, settled_after: int) -> Figure:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        early = process.submit(_play_games, home, range(settled_after)).result()
        late = process.submit(_play_games, home, range(settled_after, games)).result()
    name, beside = f"memory after {games} games in one process", f"after the first {settled_after}"
    holds = late <= early * (1 + MOST_PERCENT_MORE / 100)
    return Figure(name, late, "MB", early, beside, f"flat: at most {MOST_PERCENT_MORE}% more", holds)


def _play_games(home: Path, seeds: range) -> float:
    """Play each preset, castle and bot in turn, and return the MB. Most games are short: leaks come from starts."""
    content = rules_with().content
    setups = [{"preset": name} for name in content[Preset]] + [{"adventure": name} for name in content[Adventure]]
    for seed in seeds:
        is_long, rules = (seed + 1) % LONG_ONE_IN == 0, rules_with()
        run = home / f"{seed}.run" if is_long else None
        with closing(GameSession.begin(rules, seed, setups[seed % len(setups)], run)) as game_session:
            bot = make_bot(BOTS[seed // len(setups) % len(BOTS)], str(seed), rules.content)
            list(play_on(game_session, bot, COMMANDS_A_LONG_GAME if is_long else COMMANDS_A_GAME))
    return megabytes_of()
