"""Goes through the steps of a report again, in a copy of its files and with no window."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from io import StringIO
from pathlib import Path
from typing import Any

import msgspec

from engine.errors import EngineError, LoadError, RuleError
from engine.storage.runs.reader import is_run_file
from engine.window.input import Close, Pointer, Press, Redraw
from engine.window.stage import Beat, Pasted
from game.client.runs.ghosts import Rival
from game.client.settings import read_settings, write_settings
from game.session.fault_reports import HOME, Report
from game.session.folders import HOME_VARIABLE, home_folder
from game.session.game_session import GameSession, rules_with
from game.ui.terminal.game_loop import GameLoop
from game.ui.terminal.line_io import LineIO, Quit
from game.ui.window.app import at_title
from game.ui.window.faults import show_opening_message
from game.ui.window.games import ghost_of, replay_of, resume_game

STEPS = {kind.__name__: kind for kind in (Beat, Pasted, Press, Pointer, Redraw, Close)}


def retrace(folder: Path, report: Report, mods: tuple[str, ...]) -> Exception | None:
    """Take a report's steps, and return the exception that they end in, if any. Raises `LoadError`."""
    rules_with(mods)
    with _in_a_copy_of(folder / HOME) as home, contextlib.ExitStack() as leaving:
        start, game_session = report.start, None
        if start.game:
            file = _inside(home, start.game)
            game_session = (
                GameSession.from_moment_of(file, start.commands, mods, file.with_stem("again"))
                if is_run_file(file)
                else GameSession.load(file, mods)
            )
            leaving.callback(game_session.close)
        try:
            take_steps = _prepared(report, home, game_session, mods)
        except (msgspec.ValidationError, LookupError, TypeError) as error:
            raise LoadError(f"the steps of {folder} cannot be read: {error}") from None
        try:
            take_steps()
        except Exception as error:
            if isinstance(error, EngineError) and not isinstance(error, RuleError):
                raise
            return error
    return None


def _prepared(
    report: Report, home: Path, game_session: GameSession | None, mods: tuple[str, ...]
) -> Callable[[], object]:
    if report.part == "window":
        named = msgspec.convert(report.steps, list[dict[str, Any]])
        steps = [msgspec.convert(fields, STEPS[name]) for step in named for name, fields in step.items()]
        return lambda: _in_the_window(report, home, game_session, mods, steps)
    if game_session is None:
        raise LoadError("it holds no game. To meet the fault again, run: enchanted-land " + " ".join(report.arguments))
    if report.part == "terminal":
        io = _RecordedInput(game_session, report.start.language or "en", msgspec.convert(report.steps, list[str]))
        return lambda: _in_the_terminal(io, game_session)
    command, seat = report.steps[0]["command"], report.steps[0]["seat"]
    return lambda: game_session.apply(command, seat)


def _in_the_window(
    report: Report, home: Path, game_session: GameSession | None, mods: tuple[str, ...], steps: list[Any]
) -> None:
    start, shell = report.start, at_title(mods, report.start.language)
    stage, shell.is_replaying_report = shell.stage, True
    if game_session:
        rival = Rival(_inside(home, start.ghost), start.pace, start.is_guided) if start.ghost else None
        resume_game(shell, game_session, ghost_of(shell, rival) if rival else None, is_quiet=True)
    elif start.film:
        stage.open(replay := replay_of(shell, _inside(home, start.film)))
        replay.jump(start.commands)
        replay.is_playing = start.commands == 0
    if start.greeting:
        show_opening_message(shell, *start.greeting)
    for step in steps:
        stage.replay(step)


def _in_the_terminal(io: LineIO, game_session: GameSession) -> None:
    with contextlib.redirect_stdout(StringIO()):
        GameLoop(io, game_session, keeps_going=False).run()


class _RecordedInput(LineIO):
    def __init__(self, game_session: GameSession, language: str, lines: list[str]) -> None:
        super().__init__(game_session.rules.catalogue, language)
        self._lines = iter(lines)

    def read(self) -> str:
        if (line := next(self._lines, None)) is None:
            raise Quit
        return line


def _inside(home: Path, name: str) -> Path:
    if "\0" in name or not (file := (home / name).resolve()).is_relative_to(home):
        raise LoadError(f"{name!r} is not in the report")
    return file


@contextlib.contextmanager
def _in_a_copy_of(kept: Path) -> Iterator[Path]:
    """Use a copy of a report's files as the home folder, with the player's own mods and none of the report's."""
    usual, mods = os.environ.get(HOME_VARIABLE), home_folder() / "mods"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        home = Path(temporary).resolve()
        try:
            for file in (*kept.glob("*.save"), *kept.glob("runs/*"), *kept.glob("saves/*")):
                (copy := home / file.relative_to(kept)).parent.mkdir(exist_ok=True)
                if file.is_file():
                    shutil.copy2(file, copy)
            if mods.is_dir():
                shutil.copytree(mods, home / "mods")
        except OSError as error:
            raise LoadError(f"cannot copy {kept}: {error}") from None
        write_settings(home, msgspec.structs.replace(read_settings(kept), mods=[]))
        os.environ[HOME_VARIABLE] = str(home)
        try:
            yield home
        finally:
            del os.environ[HOME_VARIABLE]
            if usual is not None:
                os.environ[HOME_VARIABLE] = usual
