"""The player's runs and saves: where new ones go, and what the old ones hold."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import msgspec

from engine.errors import LoadError
from engine.files.reel import last_view
from engine.files.runs import RunFile
from engine.files.saves import read_glimpse
from engine.files.sealing import TEMPORARY
from engine.texts import Text
from game.folders import RUN, SAVE, new_dated_file, shelf_folder
from game.loading import name_of_save
from game.runs.standing import Standing, standing_of
from game.table import Table

HIDDEN_SEED = "???"
SECONDS_A_WRITE_MAY_TAKE = 3600


class Glimpse(msgspec.Struct):
    """The parts of a game's last view that tell it from the others."""

    outcome: str | None
    place: Text
    day: int


@dataclass(frozen=True, slots=True)
class Entry:
    """A file that cannot be read has no `glimpse`, and a save has no `standing`."""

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
        self._clear_leftovers()
        return new_dated_file(shelf_folder(suffix, self._home), suffix)

    def save(self, table: Table) -> Path:
        """Raises `WriteError`."""
        run = table.run_file
        if run and run.parent == shelf_folder(RUN, self._home):
            file = shelf_folder(SAVE, self._home) / name_of_save(run, table.commands)
        else:
            file = self.new_file(SAVE)
        table.save(file)
        return file

    def latest(self) -> Entry | None:
        """The run that Continue opens."""
        return next((entry for entry in self.unfinished() if entry.standing), None)

    def unfinished(self) -> Iterator[Entry]:
        return (entry for entry in self.entries() if not (entry.glimpse and entry.glimpse.outcome))

    def files(self) -> list[Path]:
        """Newest first."""
        return [file for file, _, _ in self._listed()]

    def entries(self) -> Iterator[Entry]:
        """Newest first, and each read only when it is reached."""
        for key in self._listed():
            if key not in self._read:
                self._read[key] = _entry(key[0], datetime.fromtimestamp(key[1] / 1e9))
            yield self._read[key]

    def _listed(self) -> list[tuple[Path, int, int]]:
        found = []
        for suffix in (RUN, SAVE):
            with contextlib.suppress(OSError):
                for file in shelf_folder(suffix, self._home).glob(f"*{suffix}"):
                    with contextlib.suppress(OSError):
                        found.append((file, file.stat().st_mtime_ns, file.stat().st_size))
        return sorted(found, key=lambda key: (key[1], key[0]), reverse=True)

    def _clear_leftovers(self) -> None:
        """Of writes that a kill cut short."""
        for suffix in (RUN, SAVE):
            with contextlib.suppress(OSError):
                for file in shelf_folder(suffix, self._home).glob(f".*{TEMPORARY}"):
                    if time.time() - file.stat().st_mtime > SECONDS_A_WRITE_MAY_TAKE:
                        file.unlink()


def _entry(file: Path, written: datetime) -> Entry:
    """No rules are run and no mod is needed."""
    try:
        if file.suffix == SAVE:
            return Entry(file, written, glimpse=msgspec.convert(read_glimpse(file), Glimpse))
        run = RunFile(file)
        standing, glimpse = standing_of(run.outline), msgspec.convert(last_view(run), Glimpse)
        seed = HIDDEN_SEED if standing.hides_seed else standing.seed
        return Entry(file, written, seed, glimpse, standing, dict(run.outline.header.setup.options))
    except (LoadError, msgspec.ValidationError):
        return Entry(file, written)
