"""Times seeking in a run and opening a game, up to the drawn canvas, in a whole game and one ten times as long."""

import gc
import itertools
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from engine.errors import RuleError
from engine.storage.runs.recording import KEYFRAME_EVERY
from engine.values.frozen import frozen
from game.bots import make_bot
from game.client.model import Command
from game.session.game_session import GameSession, rules_with
from game.tools.bench.figure import Figure
from game.ui.window.app import at_title
from game.ui.window.games import open_game, replay_of
from game.ui.window.shell import Shell

TARGET_MS, LEEWAY, TIMES_AS_LONG = 100, 1.2, 10
OPTIONS, SEEDS = {"preset": "quick"}, range(1, 50)


@frozen
class Files:
    """A game's files. `points` are the commands farthest from a keyframe; `killed` is the run before it was closed."""

    run: Path
    killed: Path
    save: Path
    points: list[int]


def measure(*, is_quick: bool) -> Iterator[Figure]:
    commands, repeats = (19, 1) if is_quick else (10 * KEYFRAME_EVERY - 1, 7)
    seed, game = _played_by_the_bot(commands)
    with tempfile.TemporaryDirectory() as folder:
        short, long = (_recorded(Path(folder, str(times)), seed, game, times) for times in (1, TIMES_AS_LONG))
        shell = at_title(language="en")
        lines: dict[str, Callable[[Shell, Files], list[Callable[[], float]]]] = {
            "seek to the worst point of an open replay": _seeks,
            "open a replay at its worst point": _openings,
            "load a save": lambda shell, files: [partial(_load, shell, files.save)],
        }
        # These do more than open a game: one checks the whole run's CRCs, the other plays 199 commands again.
        without_target: dict[str, Callable[[Shell, Files], list[Callable[[], float]]]] = {
            "continue a run": lambda shell, files: [partial(_load, shell, files.run)],
            "continue a run killed just before a keyframe": lambda shell, files: [partial(_load, shell, files.killed)],
        }
        for name, trials in (lines | without_target).items():
            pairs = zip(trials(shell, long), trials(shell, short), strict=True)
            # The two runs take turns, so that a busy machine slows them alike.
            times = [[(of_long(), of_short()) for _ in range(repeats)] for of_long, of_short in pairs]
            value, baseline = (max(statistics.median(pair[at] for pair in one) for one in times) for at in (0, 1))
            yield Figure(
                f"{name}, {(commands + 1) * TIMES_AS_LONG - 1} commands",
                round(value, 1),
                "ms",
                round(baseline, 1),
                f"in a run of {commands}",
                f"{TARGET_MS} ms, and no slower than in the short run (within {LEEWAY - 1:.0%})"
                if name in lines
                else "none",
                name in without_target or value <= min(TARGET_MS, LEEWAY * baseline),
            )


def _played_by_the_bot(commands: int) -> tuple[str, list[Command]]:
    """Return the seed and the commands of the careful bot's first game that lasts so long."""
    rules = rules_with()
    for seed in map(str, SEEDS):
        bot, game = make_bot("careful", seed, rules.content), list[Command]()
        with closing(GameSession.begin(rules, seed, OPTIONS)) as game_session:
            while game_session.outcome is None and (command := bot.decide(game_session)):
                if len(game) == commands:
                    return seed, game
                game_session.apply(command)
                game.append(command)
    raise RuleError(f"no game of the careful bot lasts {commands} commands")


def _recorded(folder: Path, seed: str, game: list[Command], times: int) -> Files:
    """Record a game, made longer by passing the lead to and fro, since real play would also make its state grow."""
    extra, added_at = (times - 1) * (len(game) + 1), None
    run, killed, save = (folder / name for name in ("game.run", "killed.run", "game.save"))
    with closing(GameSession.begin(rules_with(), seed, OPTIONS, run)) as game_session:
        for number, command in enumerate(game):
            if added_at is None and number >= len(game) // 2 and (to_and_fro := _passing_the_lead(game_session)):
                added_at = number
                for idle in itertools.islice(itertools.cycle(to_and_fro), extra):
                    game_session.apply(idle)
            game_session.apply(command)
        if added_at is None:
            raise RuleError("the lead could not be passed in the second half of the game")
        game_session.save(save)
        shutil.copyfile(run, killed)
    points = {*range(KEYFRAME_EVERY - 1, len(game), KEYFRAME_EVERY), len(game)}
    return Files(run, killed, save, [point + extra * (point > added_at) for point in sorted(points)])


def _passing_the_lead(game_session: GameSession) -> list[Command]:
    leader = next((hero.id for hero in game_session.view().party if hero.is_leader), None)
    away = next((command for command in game_session.choices() if command["do"] == "lead"), None)
    return [away, away | {"leader": leader}] if away else []


def _seeks(shell: Shell, files: Files) -> list[Callable[[], float]]:
    def seek(point: int) -> float:
        shell.stage.open(replay := replay_of(shell, files.run))
        shell.stage.draw()
        return _until_drawn(shell, partial(replay.jump, point))

    return [partial(seek, point) for point in files.points]


def _openings(shell: Shell, files: Files) -> list[Callable[[], float]]:
    def open_at(point: int) -> None:
        shell.stage.open(replay := replay_of(shell, files.run))
        replay.jump(point)

    return [partial(_until_drawn, shell, partial(open_at, point)) for point in files.points]


def _load(shell: Shell, file: Path) -> float:
    def load() -> None:
        open_game(shell, file)
        if shell.game_session is None or shell.game_session.notices or not shell.game_session.run_file:
            raise RuleError(f"{file} did not open whole")

    return _until_drawn(shell, load)


def _until_drawn(shell: Shell, action: Callable[[], object]) -> float:
    gc.collect()
    began = time.perf_counter()
    action()
    shell.stage.draw()
    took = time.perf_counter() - began
    shell.leave_game()
    return 1000 * took
