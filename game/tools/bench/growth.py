"""Measures ten times the content, a castle's rooms and a battle's hazards, each beside the usual amount."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from game.bots import make_bot
from game.bots.playing import play_on
from game.client.model import Command, View
from game.session.game_session import GameSession, rules_with
from game.session.mods import base_pack
from game.tools.bench.figure import Figure
from game.tools.bench.large_mods import CASTLE, battle_with, castle_of, copies_of_the_game
from game.tools.bench.memory import megabytes_of
from game.tools.bench.windows.program import GAME, Program, fresh_home

TIMES, MOST_TIMES_TO_START = 10, 1.5
COPIES = 10
"""A little of the game cannot be copied, so nine would fall short."""
LAUNCHES, BOT_COMMANDS = 5, 300
ROOMS, WALKS = 25, 40
HAZARDS, ROUNDS = 20, 5


def measure(*, is_quick: bool) -> Iterator[Figure]:
    with fresh_home() as home:
        yield from _content(home, is_quick)
        yield from _rooms(home, *((1, 1) if is_quick else (ROOMS, WALKS)))
        yield from _hazards(home, *((1, 1) if is_quick else (HAZARDS, ROUNDS)))


def _grown(name: str, unit: str, usual: float, large: float, beside: str, most: float = TIMES) -> Figure:
    return Figure.relative(name, large, unit, usual, beside, most)


def _content(home: Path, is_quick: bool) -> Iterator[Figure]:
    mod = copies_of_the_game(home / "copies", *((1, 1) if is_quick else (COPIES,)))
    launches, commands = (1, 1) if is_quick else (LAUNCHES, BOT_COMMANDS)
    times = 1 + _bytes_in(mod) / _bytes_in(base_pack().folder)
    usual, large, beside = (), (f"--mod={mod}",), "with no mod"

    def launch(*args: str) -> tuple[float, float]:
        with closing(Program(GAME, "play", "--seed", "1", *args)) as game:
            return game.launch_seconds, megabytes_of(game.pid)

    def first_launch(*args: str) -> float:
        for file in home.glob("cache/packs-*"):
            file.unlink()
        return launch(*args)[0]

    def bot_ms(*mods: Path) -> float:
        with closing(
            GameSession.begin(rules_with(mods), 1, {"preset": "quick"}, home / f"{len(mods)}.run")
        ) as game_session:
            started = time.process_time()
            played = len(list(play_on(game_session, make_bot("careful", "1", game_session.rules.content), commands)))
            return 1000 * (time.process_time() - started) / played

    of = f"with {times:.1f}× the content"
    if not is_quick:
        yield _grown(
            f"the first launch {of}, which compiles it",
            "s",
            first_launch(),
            first_launch(*large),
            beside,
            round(times, 1),
        )
        launch(*usual)
    pairs = [(*launch(*usual), *launch(*large)) for _ in range(launches)]
    seconds, megabytes, large_seconds, large_megabytes = map(median, zip(*pairs, strict=True))
    yield _grown(f"launch to a new game {of}", "s", seconds, large_seconds, beside, MOST_TIMES_TO_START)
    yield _grown(f"memory {of}", "MB", megabytes, large_megabytes, beside)
    yield _grown(f"a recorded command of the careful bot {of}", "ms", bot_ms(), bot_ms(mod), beside)


def _bytes_in(pack: Path) -> int:
    return sum(file.stat().st_size for file in pack.rglob("*") if file.suffix in (".toml", ".po"))


def _rooms(home: Path, rooms: int, walks: int) -> Iterator[Figure]:
    """Measure the last commands of exploring a whole castle, when there is the most to keep track of."""

    def explore(view: View) -> Command | None:
        legal = [choice.command for choice in (view.prompt.choices if view.prompt else ()) if not choice.barred]
        return next((command for command in legal if command["do"] in ("explore", "choose")), None)

    (usual_ms, usual_mb), (large_ms, large_mb) = (
        _played(castle_of(home / f"rooms_{count}", count), explore) for count in (rooms, TIMES * rooms)
    )
    of, beside = f"in a castle of {TIMES * rooms} rooms", f"of {rooms}"
    yield _grown(f"entering and drawing up a view {of}", "ms", usual_ms[0], large_ms[0], beside)
    yield _grown(f"a command {of}", "ms", median(usual_ms[-walks:]), median(large_ms[-walks:]), beside)
    yield _grown(f"the game's memory {of}", "MB", usual_mb, large_mb, beside)


def _hazards(home: Path, hazards: int, rounds: int) -> Iterator[Figure]:
    def fight(view: View) -> Command | None:
        if not view.prompt or (view.battle and view.battle.round > rounds):
            return None
        legal = {choice.command["do"]: choice.command for choice in view.prompt.choices if not choice.barred}
        return next(legal[do] for do in ("strike", "wait", "attack", "choose", "walk") if do in legal)

    (usual_ms, usual_mb), (large_ms, large_mb) = (
        _played(battle_with(home / f"hazards_{count}", count), fight) for count in (hazards, TIMES * hazards)
    )
    of, beside = f"with {TIMES * hazards} hazards", f"with {hazards}"
    yield _grown(f"{rounds} rounds of a battle {of}", "ms", sum(usual_ms[1:]), sum(large_ms[1:]), beside)
    yield _grown(f"the game's memory {of}", "MB", usual_mb, large_mb, beside)


def _played(mod: Path, decide: Callable[[View], Command | None]) -> tuple[list[float], float]:
    """Return the ms of the start and of each command, recorded and with its view, and the MB that the game holds."""
    rules, run, ms = rules_with([mod]), mod.with_suffix(".run"), []
    started = time.perf_counter()
    with closing(GameSession.begin(rules, 1, {"adventure": CASTLE, "cards": "open"}, run)) as game_session:
        while True:
            view = game_session.view()
            ms.append(1000 * (time.perf_counter() - started))
            if not (command := decide(view)):
                break
            started = time.perf_counter()
            game_session.apply(command)
        game_session.save(save := mod.with_suffix(".save"))
    return ms, _megabytes_held(save, mod)


def _megabytes_held(save: Path, mod: Path) -> float:
    """Return the memory of a loaded game. It is not measured in play, which tracing would slow."""
    tracemalloc.start()
    try:
        with closing(GameSession.load(save, [mod])) as game_session:
            game_session.view()
            return tracemalloc.get_traced_memory()[0] / 1e6
    finally:
        tracemalloc.stop()
