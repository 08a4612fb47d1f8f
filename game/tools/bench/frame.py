"""Times each key up to its frame presented, in the game and in a bare program, which take turns."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from game.session.game_session import GameSession
from game.tools.bench.figure import Figure
from game.tools.bench.windows.games import HAZARDS, crowd_mod, in_a_crowd, in_the_largest_castle
from game.tools.bench.windows.key_planner import KeyPlanner
from game.tools.bench.windows.program import BARE, GAME, Program, ProgramError, fresh_home

KEYS, QUICK_KEYS = 1000, 6
MOST_TIMES_THE_BARE = 2
Keys = Callable[[KeyPlanner], Iterator[str]]


def measure(*, is_quick: bool) -> Iterator[Figure]:
    keys = QUICK_KEYS if is_quick else KEYS
    with fresh_home() as home:
        castle = partial(in_the_largest_castle, home, is_quick=is_quick)
        yield _figure("the largest castle", castle, KeyPlanner.exploring, keys)
        mod = crowd_mod(home)
        battle = f"a battle with {HAZARDS} hazards"
        yield _figure(battle, partial(in_a_crowd, home, mod=mod), KeyPlanner.fighting, keys, str(mod))
        mod = crowd_mod(home, is_on_tinder=True)
        field = f"a battle on the field with {HAZARDS} hazards and spreading fire"
        crowd = partial(in_a_crowd, home, mod=mod, battles="field")
        yield _figure(field, crowd, KeyPlanner.on_the_field, keys, str(mod))


def _figure(scene: str, run_of: Callable[[str], Path], keys_in: Keys, wanted: int, *mods: str) -> Figure:
    """Time the keys in one scene. Each game is a new process, so what is slow only the first time counts too."""
    seconds: list[tuple[float, float]] = []
    with closing(Program(BARE)) as bare:
        for seed in map(str, itertools.count(1)):
            run = run_of(seed)
            with closing(KeyPlanner(run, mods)) as planner:
                keys, digest = (
                    planner.pressed(keys_in(planner), wanted - len(seconds)),
                    planner.game_session.digest(),
                )
            with closing(Program(GAME, "--load", str(run), *(f"--mod={mod}" for mod in mods))) as game:
                seconds += [(game.press(key), bare.press(key)) for key in keys]
            with closing(GameSession.load(run, mods)) as played:
                if not keys or played.digest() != digest:
                    raise ProgramError(f"in {scene}, the keys did not play the game that they were meant to")
            if len(seconds) == wanted:
                break
    ours, theirs = map(float, np.percentile(seconds, 99, axis=0) * 1000)
    name = f"key press to frame in {scene}, 99th percentile"
    beside = f"a bare tcod program redraws a full window (SDL's {bare.driver} driver)"
    return Figure.relative(name, ours, "ms", theirs, beside, MOST_TIMES_THE_BARE)
