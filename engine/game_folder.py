"""Where a small game keeps its player's files: a run for each game, and one save."""

import itertools
import time
from dataclasses import dataclass
from pathlib import Path

from engine.playthrough import Playthrough


@dataclass(frozen=True, slots=True)
class GameFolder:
    pack: Path
    path: Path

    @property
    def save(self) -> Path:
        return self.path / "quick.save"

    def new(self, seed: str | None = None) -> Playthrough:
        day, taken = time.strftime("%Y-%m-%d"), self._runs()
        names = (self.path / f"{day}_{number:03}.run" for number in itertools.count(1))
        return Playthrough.new(self.pack, seed, record=next(name for name in names if name not in taken))

    def load(self) -> Playthrough:
        return Playthrough.load(self.pack, self.save)

    def unfinished(self) -> Playthrough | None:
        """The game played last, unless it is over. Raises `LoadError`."""
        if not (runs := self._runs()):
            return None
        last = Playthrough.load(self.pack, max(runs, key=lambda file: (file.stat().st_mtime_ns, file.stem)))
        if last.outcome is None:
            return last
        last.close()
        return None

    def _runs(self) -> list[Path]:
        try:
            return [file for file in self.path.glob("*.run") if file.is_file()]
        except OSError:
            return []  # Writing the next run will say what is wrong with the folder.
