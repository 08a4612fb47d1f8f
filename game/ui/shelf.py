"""The player's runs and saves: where new ones go, and what the old ones hold."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import msgspec

from engine.errors import LoadError
from engine.files.film import last_view
from engine.files.records import read_run
from engine.texts import Text
from game.folders import new_dated_file
from game.runs.standing import Standing, standing_of

RUN, SAVE, STORY, SPLITS = ".run", ".save", ".txt", ".lss"
FOLDERS = {RUN: "runs", SAVE: "saves", STORY: "stories", SPLITS: "splits"}
HIDDEN_SEED = "???"


class Glimpse(msgspec.Struct):
    """The parts of a run's last view that tell it from the others."""

    outcome: str | None
    place: Text
    day: int


@dataclass(frozen=True, slots=True)
class Entry:
    """A save has no `glimpse`, and nor has a run that cannot be read."""

    file: Path
    written: datetime
    seed: str = ""
    glimpse: Glimpse | None = None
    standing: Standing | None = None
    options: dict[str, str] = field(default_factory=dict)

    @property
    def is_save(self) -> bool:
        return self.file.suffix == SAVE


class Shelf:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._read: dict[tuple[Path, int, int], Entry] = {}

    def new_file(self, suffix: str) -> Path:
        return new_dated_file(self._home / FOLDERS[suffix], suffix)

    def latest(self) -> Entry | None:
        """The run that Continue opens."""
        return next((entry for entry in self.unfinished() if entry.glimpse), None)

    def unfinished(self) -> Iterator[Entry]:
        return (entry for entry in self.entries() if not (entry.glimpse and entry.glimpse.outcome))

    def entries(self) -> Iterator[Entry]:
        """Newest first, and each read only when it is reached."""
        found = []
        for suffix in (RUN, SAVE):
            with contextlib.suppress(OSError):
                for file in (self._home / FOLDERS[suffix]).glob(f"*{suffix}"):
                    with contextlib.suppress(OSError):
                        found.append((file, file.stat().st_mtime_ns, file.stat().st_size))
        for key in sorted(found, key=lambda key: (key[1], key[0]), reverse=True):
            if key not in self._read:
                self._read[key] = _entry(key[0], datetime.fromtimestamp(key[1] / 1e9))
            yield self._read[key]


def _entry(file: Path, written: datetime) -> Entry:
    """From the film, so that no rules are run and no mod is needed."""
    if file.suffix == SAVE:
        return Entry(file, written)
    try:
        run = read_run(file)
        standing, glimpse = standing_of(run), msgspec.convert(last_view(run), Glimpse)
        seed = HIDDEN_SEED if standing.hides_seed else standing.seed
        return Entry(file, written, seed, glimpse, standing, dict(run.header.setup.options))
    except (LoadError, msgspec.ValidationError):
        return Entry(file, written)
