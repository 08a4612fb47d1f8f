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
        day = time.strftime("%Y-%m-%d")
        names = (self.path / f"{day}_{number:03}.run" for number in itertools.count(1))
        return Playthrough.new(self.pack, seed, record=next(name for name in names if not name.exists()))

    def load(self) -> Playthrough:
        return Playthrough.load(self.pack, self.save)

    def unfinished(self) -> Playthrough | None:
        """The game played last, unless it is over. Raises `LoadError`."""
        runs = [file for file in self.path.glob("*.run") if file.is_file()]
        if not runs:
            return None
        last = Playthrough.load(self.pack, max(runs, key=lambda file: (file.stat().st_mtime_ns, file.stem)))
        if last.outcome is None:
            return last
        last.close()
        return None
