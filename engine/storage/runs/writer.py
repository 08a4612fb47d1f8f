"""Appends bytes to a run file, and copes with one that was deleted, replaced or written by another game."""

import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path

from engine.errors import LoadError, NewerFileError, WriteError
from engine.storage.file_lock import FileLock, lock_of
from engine.storage.limits import LARGEST_RUN, MEGABYTE
from engine.storage.runs.reader import RunFile
from engine.storage.writing import as_write_error, is_special, replace_file, with_retries

LAST_BYTES = 16
"""They end in a record's checksum, and so tell this game's bytes from another's."""


class RunWriter:
    """Owns the first `length` bytes of a file. It may append while the file's size is `size`, the rest being torn.

    Everything here raises `WriteError`, and has then changed nothing that was whole.
    """

    def __init__(self, file: Path, length: int, size: int | None) -> None:
        self.file, self.length, self._size = file.absolute(), length, size
        with as_write_error(file):
            self._lock = lock_of(self.file)
            self._last_bytes = self._lock.read(length - LAST_BYTES, LAST_BYTES)

    @classmethod
    def create(cls, file: Path, data: bytes) -> "RunWriter":
        write_run(file, data)
        return cls(file, len(data), len(data))

    @property
    def is_in_use_elsewhere(self) -> bool:
        return not self._lock.is_ours

    @property
    def has_its_bytes(self) -> bool:
        """Whether its bytes can still be read, as they can in a file that was deleted but not in one written over."""
        with as_write_error(self.file):
            return self._lock.read(self.length - LAST_BYTES, LAST_BYTES) == self._last_bytes

    @property
    def is_in_its_file(self) -> bool:
        """Whether the file at its path begins with its bytes."""
        with as_write_error(self.file):
            return (
                self.file.is_file()
                and lock_of(self.file).read(self.length - LAST_BYTES, LAST_BYTES) == self._last_bytes
            )

    def make_ready(self) -> bool:
        """Return whether the file can be appended to. One that was deleted, or swapped for a copy, is put right.

        It cannot if it has gone on without this game, or is damaged, or another process is writing it.
        """
        with as_write_error(self.file):
            if self.is_in_use_elsewhere or self._lock.size != self._size or not self.has_its_bytes:
                return False
            if self._lock.is_of(self.file):
                return True
            if not self.file.exists():
                replace_file(self.file, _blocks(self._lock, self.length))
            return self.file.is_file() and self._move_to(lock_of(self.file))

    def append(self, data: bytes, *, sync: bool = False) -> None:
        """Append to the run. With `sync`, the data is on the disk when this returns."""
        if self.length + len(data) > LARGEST_RUN:
            raise WriteError(f"cannot write {self.file}: it has reached the limit of {LARGEST_RUN // MEGABYTE} MB")
        self._write_at(self.length, data, sync=sync)
        self._size = self.length = self.length + len(data)
        self._last_bytes = data[-LAST_BYTES:]

    def forked(self, fork: Path, data: bytes) -> "RunWriter":
        """Write a new file of its own bytes and then these."""
        replace_file(fork, itertools.chain(_blocks(self._lock, self.length), [data]))
        return RunWriter(fork, self.length + len(data), self.length + len(data))

    def name_of_fork(self, *, is_a_fork: bool) -> Path:
        """Return a free name for a fork. That of `a-2.run` is `a-3.run`, or names would grow with every load."""
        stem = re.sub(r"(?<=.)-[1-9][0-9]*$", "", self.file.stem) if is_a_fork else self.file.stem
        names = (self.file.with_stem(f"{stem}-{number}") for number in itertools.count(2))
        return next(name for name in names if not os.path.lexists(name))

    def _move_to(self, copy: FileLock) -> bool:
        """Go on in another file if it is a copy of this one, now or earlier."""
        shared = min(copy.size, self.length)
        pairs = zip(_blocks(copy, shared), _blocks(self._lock, shared), strict=True)
        if not copy.is_ours or copy.size > self._lock.size or any(theirs != ours for theirs, ours in pairs):
            return False
        self._write_at(shared, self._lock.read(shared, self.length - shared), sync=True)
        self._lock, self._size = copy, self.length
        return True

    def _write_at(self, at: int, data: bytes, *, sync: bool) -> None:
        with as_write_error(self.file), with_retries(lambda: self.file.open("r+b", buffering=0)) as stream:
            if stream.seek(0, os.SEEK_END) != at:
                stream.truncate(stream.seek(at))
                self._size = self._lock.size
            try:
                left = memoryview(data)
                while left:
                    left = left[stream.write(left) :]
                if sync:
                    os.fsync(stream.fileno())
            except BaseException:
                stream.truncate(at)
                raise


def write_run(file: Path, data: bytes) -> None:
    """Write a new run, but not over one of a newer game or one that another process is writing."""
    with as_write_error(file):
        if is_special(file):
            raise WriteError(f"cannot write {file}: a run needs an ordinary file, and this is not one")
    try:
        RunFile(file)
        if not lock_of(file).is_ours:
            raise WriteError(f"cannot write {file}: another copy of the game is recording in it")
    except NewerFileError as error:
        raise WriteError(f"cannot write {file}: {error}") from None
    except (LoadError, OSError):
        pass
    replace_file(file, data)


def _blocks(source: FileLock, length: int) -> Iterator[bytes]:
    for at in range(0, length, MEGABYTE):
        if len(block := source.read(at, wanted := min(MEGABYTE, length - at))) < wanted:
            raise OSError("something else has cut the run short")
        yield block
