"""The player's runs and saves: where new ones go, and what the old ones hold."""

import contextlib
import os
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import msgspec

from engine.errors import LoadError, WriteError
from engine.storage.checksummed_file import read_checksummed, with_checksum
from engine.storage.runs.film_reader import last_view
from engine.storage.runs.reader import RunFile
from engine.storage.saves import read_glimpse
from engine.storage.writing import is_temporary, replace_file
from engine.texts.catalogue import Text
from game.session.folders import RUN, SAVE, folder_for, new_dated_file, time_in_name
from game.session.game_session import GameSession
from game.session.recovery import name_of_save
from game.session.runs.runner import read_runner
from game.session.runs.stats import RunStats, last_played, stats_of

HIDDEN_SEED = "???"
CODEX_MARKS = ("card", "castle", "boon", "ending", "feat")
SECONDS_A_WRITE_MAY_TAKE = 3600
INDEX, INDEX_VERSION = "library", 3
"""The cache of what each file holds. Raise its version when an entry is worked out in another way."""
LATEST_TIME = 2**44
"""The year 2527. Not every system can show a later one."""


class Glimpse(msgspec.Struct):
    """The parts of a game's last view that tell it from the others. Only a save has the `time`."""

    outcome: str | None
    place: Text
    day: int
    time: int = 0


class SavedGame(msgspec.Struct, frozen=True):
    """A run or a save. A file that cannot be read has no `glimpse`, and a save has no `stats`.

    `time` is when it was last played, in milliseconds since 1970. `met` has the kind and id of its marks for the codex.
    """

    file: Path
    time: int
    seed: str = ""
    glimpse: Glimpse | None = None
    stats: RunStats | None = None
    options: dict[str, str] = {}
    met: tuple[tuple[str, str], ...] = ()

    @property
    def is_save(self) -> bool:
        return self.file.suffix == SAVE

    @property
    def is_finished(self) -> bool:
        return bool(self.glimpse and self.glimpse.outcome)

    @property
    def written(self) -> datetime:
        return local_time(self.time)


def local_time(ms: int) -> datetime:
    return datetime.fromtimestamp(max(86_400, min(ms, LATEST_TIME) / 1000))


Stamp = tuple[int, int]
"""A file's time and size, which tell whether it has changed."""
Index = dict[str, tuple[Stamp, SavedGame]]


class SaveLibrary:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._index: Index = {}
        self._stamps: dict[str, Stamp] = {}
        self.listed: list[SavedGame] = []
        """What `entries` last returned."""

    def new_file(self, suffix: str) -> Path:
        return new_dated_file(folder_for(suffix, self._home), suffix)

    def save(self, game_session: GameSession) -> Path:
        """Save a game, and return the file. Raises `WriteError`."""
        run = game_session.run_file
        if run and run.parent == folder_for(RUN, self._home):
            file = folder_for(SAVE, self._home) / name_of_save(run, game_session.commands)
        else:
            file = self.new_file(SAVE)
        game_session.save(file)
        return file

    def latest(self) -> SavedGame | None:
        """Return the run that Continue opens. That is a friend's only once it has been played here."""
        runner = read_runner(self._home)
        runs = ((entry, entry.stats) for entry in self.entries() if entry.stats and not entry.is_finished)
        return next((entry for entry, stats in runs if runner.owns(stats.runner) or "passed_on" in stats.flags), None)

    def own_runs(self) -> list[tuple[SavedGame, RunStats]]:
        """Return the runs that are not somebody else's."""
        runner = read_runner(self._home)
        return [(entry, entry.stats) for entry in self.entries() if entry.stats and runner.owns(entry.stats.runner)]

    def unfinished(self) -> list[SavedGame]:
        return [entry for entry in self.entries() if not entry.is_finished]

    def entries(self) -> list[SavedGame]:
        """Return every run and save, newest first. Only files that are new or have changed are read."""
        stamps = {name: stamp for suffix in (RUN, SAVE) for name, stamp in _listed(self._home, suffix)}
        if stamps != self._stamps:
            known = self._index or self._read_index()
            self._index = {
                name: known[name] if name in known and known[name][0] == stamp else self._read_file(name, stamp)
                for name, stamp in stamps.items()
            }
            if self._index != known:
                self._write_index()
            self._stamps = stamps
            self.listed = sorted((entry for _, entry in self._index.values()), key=_recency, reverse=True)
        return self.listed

    def _file_named(self, name: str) -> Path:
        return folder_for(RUN if name.endswith(RUN) else SAVE, self._home) / name

    def _read_file(self, name: str, stamp: Stamp) -> tuple[Stamp, SavedGame]:
        return stamp, _entry(self._file_named(name), stamp[0] // 10**6)

    def _read_index(self) -> Index:
        try:
            stored = read_checksummed(self._home / "cache" / INDEX, INDEX, INDEX_VERSION)
            return msgspec.convert(stored[str(INDEX_VERSION)], Index, dec_hook=lambda _, name: self._file_named(name))
        except (LoadError, KeyError, msgspec.ValidationError):
            return {}

    def _write_index(self) -> None:
        """Write the cache, less the files that could not be read, as they may only have been busy."""
        readable = {name: pair for name, pair in self._index.items() if pair[1].glimpse}
        with contextlib.suppress(WriteError, UnicodeError):
            body = {str(INDEX_VERSION): msgspec.to_builtins(readable, enc_hook=lambda file: file.name)}
            replace_file(self._home / "cache" / INDEX, with_checksum(INDEX, INDEX_VERSION, body))


def _listed(home: Path, suffix: str) -> Iterator[tuple[str, Stamp]]:
    """Yield each file's name, time and size, and delete what is left of writes that a kill cut short."""
    with contextlib.suppress(OSError), os.scandir(folder_for(suffix, home)) as found:
        for one in found:
            with contextlib.suppress(OSError):
                if one.name.endswith(suffix):
                    status = os.stat(one.path)  # noqa: PTH116 - on Windows, the entry's own is stale while a game writes
                    yield one.name, (status.st_mtime_ns, status.st_size)
                elif is_temporary(one.name) and time.time() - one.stat().st_mtime > SECONDS_A_WRITE_MAY_TAKE:
                    Path(one.path).unlink()


def _recency(entry: SavedGame) -> tuple[int, Path]:
    return entry.time, entry.file


def _entry(file: Path, modified: int) -> SavedGame:
    """Read a file, with no rules and no mods. It goes by when it was `modified` only if it tells no time itself."""
    try:
        if file.suffix == SAVE:
            glimpse = msgspec.convert(read_glimpse(file), Glimpse)
            return SavedGame(file, glimpse.time or time_in_name(file) or modified, glimpse=glimpse)
        run = RunFile(file)
        stats, glimpse = stats_of(run.outline), msgspec.convert(last_view(run), Glimpse)
        seed = HIDDEN_SEED if stats.hides_seed else stats.seed
        met = {(one.mark.kind, one.mark.id) for one in run.outline.summary.marks if one.mark.kind in CODEX_MARKS}
        options = dict(run.outline.header.setup.options)
        return SavedGame(file, last_played(run) or modified, seed, glimpse, stats, options, tuple(sorted(met)))
    except (LoadError, msgspec.ValidationError):
        return SavedGame(file, time_in_name(file) or modified)
