"""The folder of a small game's player: a run for each game, and one save."""

import itertools
import time
from pathlib import Path

from msgspec import Struct

from engine.app.playthrough import Playthrough, attended
from engine.errors import LoadError
from engine.storage.runs.reader import RunFile


class GameFolder(Struct, frozen=True):
    pack: Path
    path: Path

    @property
    def save(self) -> Path:
        return self.path / "quick.save"

    def new(self, seed: str | None = None) -> Playthrough:
        return attended(Playthrough.new(self.pack, seed, record=(run := self._next_run())), run)

    def load(self, file: Path | None = None) -> Playthrough:
        """Open a file, or else the one save. A save whose run is gone begins a new run."""
        return attended(Playthrough.load(self.pack, file or self.save), self._next_run())

    def unfinished(self) -> Playthrough | None:
        """Open the game played last, unless it is over. Raises `LoadError`."""
        if not (runs := self._runs()):
            return None
        last = self.load(max(runs, key=_last_played))
        if last.outcome is None:
            return last
        last.close()
        return None

    def _next_run(self) -> Path:
        day, taken = time.strftime("%Y-%m-%d"), self._runs()
        names = (self.path / f"{day}_{number:03}.run" for number in itertools.count(1))
        return next(name for name in names if name not in taken)

    def _runs(self) -> list[Path]:
        try:
            return [file for file in self.path.glob("*.run") if file.is_file()]
        except OSError:
            return []  # Writing the next run will say what is wrong with the folder.


def _last_played(file: Path) -> tuple[int, str]:
    """Return when a run was last played. A file's own time changes on copying, so it is only the fallback."""
    try:
        return RunFile(file).outline.summary.time, file.stem
    except LoadError:
        return file.stat().st_mtime_ns // 10**6, file.stem
