"""A save: one moment of a game, the rules it was played under, and its place in its run."""

import os
from pathlib import Path
from typing import Any

import msgspec

from engine.errors import LoadError, NewerFileError, WriteError
from engine.storage.checksummed_file import read_checked_bytes, reading, with_checksum
from engine.storage.file_kinds import HEAD_BYTES, first_entries
from engine.storage.limits import LARGEST_STATE, check_size, decoded
from engine.storage.runs.records import Count, Packs
from engine.storage.writing import replace_file
from engine.turns.session import Moment, Session

FORMAT, VERSION = "save", 1


class RunPosition(msgspec.Struct, forbid_unknown_fields=True):
    """A save's place in its run. `file` is relative to the save's folder, so the two can be moved together."""

    file: str
    commands: Count
    hash: bytes

    def run_beside(self, save: Path) -> Path:
        """Return the path of the run, given that of the save."""
        return Path(os.path.normpath(Path(os.path.realpath(save)).parent / self.file))


class SaveHead(msgspec.Struct):
    """The part of a save that a list reads. `glimpse` is whatever the game shows of it there."""

    glimpse: Any


class Save(SaveHead, forbid_unknown_fields=True):
    format: str
    version: int
    run: RunPosition | None
    fingerprint: str
    packs: Packs
    moment: Moment
    checksum: bytes


def save_of(session: Session, place: RunPosition | None = None, glimpse: object = None) -> bytes:
    rules = session.rules
    body = {"run": place, "glimpse": glimpse, "fingerprint": rules.fingerprint, "packs": rules.packs}
    return with_checksum(FORMAT, VERSION, body | {"moment": session.moment()})


def write_save(file: Path, session: Session, run: Path | None, glimpse: object = None) -> None:
    """Write a save, keeping the one before it unless that is damaged. Raises `WriteError`."""
    place = RunPosition(_relative(run, file), session.commands, session.hash) if run else None
    data = save_of(session, place, glimpse)
    try:
        check_size(len(data), LARGEST_STATE, "it")
        is_worth_keeping = _is_whole(file)
    except LoadError as error:
        raise WriteError(f"cannot write {file}: {error}") from None
    replace_file(file, data, keep=is_worth_keeping)


def read_save(file: Path) -> Save:
    return decoded(read_checked_bytes(file, FORMAT, VERSION, LARGEST_STATE), Save, "it")


def read_glimpse(file: Path) -> Any:
    return decoded(read_checked_bytes(file, FORMAT, VERSION, LARGEST_STATE), SaveHead, "it").glimpse


def position_in_damaged(file: Path) -> RunPosition | None:
    """Return a damaged save's place in its run, if its first bytes still tell. The run must confirm it."""
    try:
        with reading(file, LARGEST_STATE) as (stream, _):
            return msgspec.convert(first_entries(stream.read(HEAD_BYTES)).get("run"), RunPosition)
    except (LoadError, msgspec.ValidationError):
        return None


def _is_whole(file: Path) -> bool:
    try:
        read_checked_bytes(file, FORMAT, VERSION, LARGEST_STATE)
    except NewerFileError:
        raise
    except LoadError:
        return False
    return True


def _relative(file: Path, save: Path) -> str:
    """Return the path from the folder that the save is really in, as `..` does not lead back through a link."""
    try:
        path = Path(os.path.relpath(os.path.realpath(file), Path(os.path.realpath(save)).parent))
    except ValueError:  # They are on different Windows drives.
        path = file
    return path.as_posix().encode(errors="surrogateescape").decode(errors="replace")
