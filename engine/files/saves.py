"""A save: one moment of a game, the rules it was played under, and where its run file is."""

import os
from pathlib import Path

import msgspec

from engine.errors import LoadError
from engine.files.sealing import read_sealed, write_sealed
from engine.packs.loading import PackName
from engine.session import Moment, Session

FORMAT, VERSION = "save", 1


class Save(msgspec.Struct, forbid_unknown_fields=True):
    """`run` is relative to the save's folder, so the two can be moved together."""

    fingerprint: str
    packs: tuple[PackName, ...]
    run: str | None
    moment: Moment


def write_save(file: Path, session: Session, run: Path | None) -> None:
    run_path = _relative(run, file.parent) if run else None
    save = Save(session.rules.fingerprint, session.rules.packs, run_path, session.moment())
    write_sealed(file, FORMAT, VERSION, save)


def read_save(file: Path) -> Save:
    try:
        return msgspec.convert(read_sealed(file, FORMAT, VERSION), Save)
    except msgspec.ValidationError as error:
        raise LoadError(f"it cannot be read whole: {error}") from None


def _relative(file: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # They are on different Windows drives.
        return file.as_posix()
