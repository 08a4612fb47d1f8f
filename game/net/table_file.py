"""A table's own file: its secrets, its game, and who sits where. With the run, it is all that a host resumes from."""

import contextlib
from collections.abc import Mapping
from hashlib import blake2b
from pathlib import Path

import msgspec
from filelock import BaseFileLock, FileLock, Timeout
from msgspec import Struct, field

from engine.errors import LoadError, NetworkError
from engine.net.links import new_secret
from engine.storage.checksummed_file import read_checksummed, write_checksummed
from engine.storage.writing import as_write_error
from engine.turns.news import GM
from game.rules.core.seat_names import PLAYER_SEATS, player_seats, seats_of
from game.session.folders import time_in_name

FORMAT, VERSION = "table", 2
FOLDER, SUFFIX = "tables", ".table"


class Sitter(Struct, frozen=True, forbid_unknown_fields=True):
    """A person in a seat. `mark` is a hash of their token, so the file cannot be used to pass for them."""

    name: str
    mark: str


BOT = Sitter("", "")


class TableFile(Struct, forbid_unknown_fields=True):
    """What is stored of a table: the game that the host asked for, and `run`, relative to the home folder."""

    seed: str | None
    options: dict[str, str]
    mods: tuple[str, ...]
    secret: str = field(default_factory=new_secret)
    host_secret: str = field(default_factory=new_secret)
    port: int = 0
    sitters: dict[str, Sitter] = {}
    run: str | None = None
    is_over: bool = False
    time: int = 0
    """When it was last written, in milliseconds since 1970."""
    chat: list[tuple[str, str]] = []
    """The latest lines, each a name and its words."""

    @property
    def lobby_seats(self) -> tuple[str, ...]:
        """The seats in the lobby: all, unless the options say how many play or that the bot is game master."""
        players = player_seats(self.options) if "players" in self.options else PLAYER_SEATS
        return players + (GM,) * (self.options.get("gm") != "bot")

    def seats_of(self, sitter: Sitter) -> tuple[str, ...]:
        return tuple(seat for seat, other in sorted(self.sitters.items()) if other == sitter)

    def starting_seats(self) -> tuple[dict[str, str], dict[str, Sitter]]:
        """Return the options and the seats to begin with. Options that were not given follow who has sat down."""
        taken = [self.sitters[seat] for seat in PLAYER_SEATS if seat in self.sitters]
        sitters = self.sitters if "players" in self.options else dict(zip(PLAYER_SEATS, taken, strict=False))
        gm = self.sitters.get(GM)
        options = {"players": str(len(taken)), "gm": "bot" if gm in (None, BOT) else "person", **self.options}
        sitters = {**sitters, **({GM: gm} if gm else {})}
        return options, {seat: sitter for seat, sitter in sitters.items() if seat in seats_of(options)}

    def is_asked_for(self, seed: str | None, options: Mapping[str, str], mods: tuple[str, ...]) -> bool:
        """Return whether these arguments mean this table: they are the same again, or there are none."""
        return (seed, options, mods) in ((self.seed, self.options, self.mods), (None, {}, ()))


def mark_of(token: str) -> str:
    return blake2b(token.encode(), digest_size=16).hexdigest()


def read_table_file(file: Path) -> TableFile:
    """Read a table's file. Raises `LoadError`."""
    try:
        return msgspec.convert(read_checksummed(file, FORMAT, VERSION), TableFile)
    except (LoadError, msgspec.ValidationError) as error:
        raise LoadError(f"cannot open {file}: {error}; --new opens a new table") from None


def write_table_file(file: Path, table_file: TableFile) -> None:
    """Write a table's file. Raises `WriteError`."""
    _make_folder(file)
    write_checksummed(file, FORMAT, VERSION, table_file)


def lock_table_file(file: Path) -> BaseFileLock:
    """Take the table for this host, until the lock is released or the process ends.

    Raises `NetworkError` if another host has it, and `WriteError`.
    """
    _make_folder(file)
    lock = FileLock(file.with_suffix(".lock"), blocking=False, thread_local=False)
    with as_write_error(file):
        try:
            lock.acquire()
        except Timeout:
            why = f"another host has the table {file} open; stop that one, or open a new table with --new"
            raise NetworkError("hosted_elsewhere", why) from None
    return lock


def has_unfinished_table(home: Path) -> bool:
    try:
        return any(not read_table_file(file).is_over for file in table_files(home)[:1])
    except LoadError:
        return False


def table_files(home: Path) -> list[Path]:
    """Return the tables' files, the one last hosted first."""
    try:
        return sorted((home / FOLDER).glob(f"*{SUFFIX}"), key=lambda file: (_last_hosted(file), file), reverse=True)
    except OSError:
        return []


def _last_hosted(file: Path) -> int:
    """Return when a table was last hosted. A file's own time is no guide, as copying changes it."""
    with contextlib.suppress(LoadError):
        if time := read_table_file(file).time:
            return time
    return time_in_name(file) or 0


def _make_folder(file: Path) -> None:
    with contextlib.suppress(OSError):
        file.parent.parent.mkdir(parents=True, exist_ok=True)
        file.parent.mkdir(mode=0o700, exist_ok=True)  # It holds the secrets.
