"""The one way to write a file: whole or not at all, and never over a file of another kind.

| What is at the path | Happens |
|---|---|
| nothing, an empty file, or one of the same kind | it is replaced. A run is always kept under another name |
| a file of another kind | `WriteError` |
| an unknown file with the new kind's suffix, such as a damaged run | it is kept under another name, and replaced |
| a link | the same, with the file that it leads to |
| a pipe or a device | the bytes are written through it |
"""

import contextlib
import errno
import itertools
import os
import secrets
import shutil
import stat
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from engine.errors import WriteError
from engine.storage.file_kinds import HEAD_BYTES, OTHER, RUN, Kind, kind_of
from engine.storage.limits import MEGABYTE

T = TypeVar("T")
PREVIOUS, TEMPORARY = ".previous", ".tmp"
SECONDS_BETWEEN_TRIES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def previous_of(file: Path) -> Path:
    return file.with_name(file.name + PREVIOUS)


def is_temporary(name: str) -> bool:
    return name.startswith(".") and name.endswith(TEMPORARY)


def replace_file(file: Path, data: bytes | Iterable[bytes], *, keep: bool = False) -> None:
    """Write `data`, whose first block tells its kind. Raises `WriteError`, and the old file is then whole.

    With `keep`, the old file stays as `NAME.previous`, in place of the one before it.
    """
    blocks = iter([data] if isinstance(data, bytes) else data)
    with as_write_error(file):
        first = next(blocks, b"")
        blocks = itertools.chain([first], blocks)
        if is_special(file):
            with file.open("wb") as stream:
                stream.writelines(blocks)
            return
        target = Path(os.path.realpath(file))
        _swap(target, blocks, _name_for_old(target, kind_of(first), keep=keep))


def check_replaceable(file: Path, kind: Kind) -> None:
    """Raise `WriteError` now if what is at the path would refuse a file that takes long to make."""
    with as_write_error(file):
        if not is_special(file):
            _name_for_old(Path(os.path.realpath(file)), kind, keep=False)


def is_special(file: Path) -> bool:
    """Return whether it is a pipe, a device or a folder. Raises `OSError`."""
    try:
        return not stat.S_ISREG(file.stat().st_mode)
    except FileNotFoundError:
        return False


@contextlib.contextmanager
def as_write_error(file: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise WriteError(f"cannot write {file}: {getattr(error, 'strerror', None) or error}") from None


def with_retries(action: Callable[[], T]) -> T:
    """Try for a second and a half while access is denied: on Windows, scanners and sync tools hold files open."""
    for seconds in SECONDS_BETWEEN_TRIES:
        try:
            return action()
        except PermissionError:
            time.sleep(seconds)
    return action()


def _name_for_old(file: Path, new: Kind, *, keep: bool) -> Path | None:
    """Return where the file is to be kept, if anywhere. Raises `OSError` if it may not be replaced."""
    if (old := _kind_in(file)) is None:
        return None
    if not os.access(file, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    if old != new and not (old == OTHER and new.suffix in file.name.lower()):
        raise FileExistsError(errno.EEXIST, f"it holds {old.name}, and is not replaced by {new.name}")
    previous = previous_of(file)
    if old == new != RUN:
        if not keep:
            return None
        if _kind_in(previous) in (None, old):
            return previous
    numbered = (file.with_name(f"{previous.name}-{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([previous] * (new == RUN), numbered) if not os.path.lexists(name))


def _kind_in(file: Path) -> Kind | None:
    """Return None if it is missing or empty."""
    try:
        with with_retries(lambda: file.open("rb")) as stream:
            return kind_of(head) if (head := stream.read(HEAD_BYTES)) else None
    except FileNotFoundError:
        return None


def _swap(file: Path, blocks: Iterable[bytes], kept_as: Path | None) -> None:
    """Write the bytes to a temporary file, and rename it once they are all on the disk."""
    made = list(itertools.takewhile(lambda folder: not folder.exists(), file.parents))
    file.parent.mkdir(parents=True, exist_ok=True)
    temporary = file.with_name(f".{secrets.token_hex(8)}{TEMPORARY}")
    try:
        with temporary.open("xb") as stream:
            with contextlib.suppress(OSError):  # There is no old file, or the file system has no modes.
                shutil.copymode(file, temporary)
            for block in blocks:
                stream.write(block)
            stream.flush()
            os.fsync(stream.fileno())
        if kept_as:
            with file.open("rb") as old:
                _swap(kept_as, iter(partial(old.read, MEGABYTE), b""), None)
        with_retries(partial(temporary.replace, file))
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()
    for entry in (file, *made):
        _sync_folder(entry.parent)


def _sync_folder(folder: Path) -> None:
    """Make a new name outlast a power cut. Windows cannot open a folder, and has no need to."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
