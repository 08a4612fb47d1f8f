"""Runs the game or the bare program in a process of its own, under the probe."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

from engine.errors import EngineError
from game.session.folders import HOME_VARIABLE, home_folder

GAME = "game"
# By their paths, as importing them from the package would load the game into the baseline.
BARE, PROBE = (str(Path(__file__).with_name(name)) for name in ("bare.py", "probe.py"))
PACKAGES = Path(__file__).parents[4]
SCREEN_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "SDL_VIDEO_DRIVER")
PATIENCE_SECONDS = 30


class ProgramError(EngineError):
    """A program that was being measured did not do what was asked of it."""


class Program:
    """A running program, which presented its first frame `launch_seconds` after it was started."""

    def __init__(self, module: str, *args: str, home: Path | None = None) -> None:
        with contextlib.ExitStack() as undo:
            self._errors = undo.enter_context(tempfile.TemporaryFile())
            started = time.perf_counter()
            self._process = subprocess.Popen(
                [sys.executable, "-P", PROBE, module, *args],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                cwd=PACKAGES,
                env=environment() | ({HOME_VARIABLE: str(home)} if home else {}),
                text=True,
            )
            undo.callback(self._stop)
            self.pid, self.driver = self._process.pid, self._reply()
            self.launch_seconds = time.perf_counter() - started
            self.close = undo.pop_all().close

    def press(self, key: str) -> float:
        """Press a key, and return the seconds until its frame is presented."""
        return self._order(f"press {key}")

    def rest(self, seconds: float) -> float:
        """Leave it alone, and return the share of a core that it uses meanwhile."""
        return self._order(f"rest {seconds}")

    def _order(self, order: str) -> float:
        with contextlib.suppress(OSError):  # If it has ended, the missing reply says why.
            print(order, file=self._process.stdin, flush=True)
        return float(self._reply())

    def _reply(self) -> str:
        if reply := cast(IO[str], self._process.stdout).readline().strip():
            return reply
        self._errors.seek(0)
        raise ProgramError(f"the measured program ended early:\n{self._errors.read().decode(errors='replace')}")

    def _stop(self) -> None:
        try:
            self._process.communicate(timeout=PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.communicate()


@contextlib.contextmanager
def fresh_home(*, is_warm: bool = True) -> Iterator[Path]:
    """Give this process and its children a temporary home folder, so that the player's files are not touched.

    A warm one starts with a copy of the player's cache.
    """
    own = os.environ.get(HOME_VARIABLE)
    with tempfile.TemporaryDirectory() as home:
        if is_warm and (cache := home_folder() / "cache").is_dir():
            shutil.copytree(cache, Path(home, cache.name))
        os.environ[HOME_VARIABLE] = home
        try:
            yield Path(home)
        finally:
            del os.environ[HOME_VARIABLE]
            os.environ.update({} if own is None else {HOME_VARIABLE: own})


def environment() -> dict[str, str]:
    """Return a measured program's variables. Music is played but not heard, and bytecode is kept, as when installed."""
    variables = {**os.environ, "SDL_AUDIO_DRIVER": "dummy", "PYTHONPATH": str(PACKAGES)}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)
    if sys.platform not in ("win32", "darwin") and not any(map(variables.get, SCREEN_VARIABLES)):
        variables["SDL_VIDEO_DRIVER"] = "offscreen,dummy"
    return variables
