"""The bytes of a run that one game has written, and where its next ones go."""

import itertools
import os
import re
from pathlib import Path

from engine.errors import LoadError, NewerFileError, WriteError
from engine.files.claims import claim
from engine.files.limits import LARGEST_RUN, MEGABYTE
from engine.files.runs import RunFile
from engine.files.sealing import replace_file, replacing


class RunWriter:
    """It owns the first `length` bytes of its file. It may append while the file's size is `size`, the rest being torn.

    Everything here raises `WriteError`, and has then changed nothing that was whole.
    """

    def __init__(self, file: Path, length: int, size: int | None) -> None:
        self.file, self.length, self._size = file.absolute(), length, size
        try:
            self._claim = claim(self.file)
        except OSError as error:
            raise WriteError(f"cannot write {file}: {error.strerror}") from None

    @classmethod
    def create(cls, file: Path, data: bytes) -> "RunWriter":
        check_replaceable(file)
        replace_file(file, data)
        return cls(file, len(data), len(data))

    @property
    def is_in_use_elsewhere(self) -> bool:
        return not self._claim.is_ours

    @property
    def must_fork(self) -> bool:
        """The file has gone on without this game, or is damaged, or is gone, or another process is writing it."""
        try:
            is_as_left = self._claim.is_of(self.file) and os.fstat(self._claim.descriptor).st_size == self._size
            return self.is_in_use_elsewhere or not is_as_left
        except OSError as error:
            raise WriteError(f"cannot write {self.file}: {error.strerror}") from None

    def append(self, data: bytes) -> None:
        if self.length + len(data) > LARGEST_RUN:
            raise WriteError(f"cannot write {self.file}: it has reached the limit of {LARGEST_RUN // MEGABYTE} MB")
        try:
            with self.file.open("r+b", buffering=0) as stream:
                if self._size != self.length:
                    self._size = stream.truncate(self.length)
                stream.seek(self.length)
                try:
                    left = memoryview(data)
                    while left:
                        left = left[stream.write(left) :]
                except BaseException:
                    stream.truncate(self.length)
                    raise
        except OSError as error:
            raise WriteError(f"cannot write {self.file}: {error.strerror}") from None
        self._size = self.length = self.length + len(data)

    def forked(self, fork: Path, data: bytes) -> "RunWriter":
        """A new file of its own bytes and then these."""
        with replacing(fork, keep=True) as copy, open(self._claim.descriptor, "rb", 0, closefd=False) as source:
            source.seek(0)
            while left := self.length - source.tell():
                if not (block := source.read(min(left, MEGABYTE))):
                    raise WriteError(f"cannot write {self.file}: something else has cut it short")
                copy.write(block)
            copy.write(data)
        return RunWriter(fork, self.length + len(data), self.length + len(data))

    def name_of_fork(self, *, is_a_fork: bool) -> Path:
        """A fork of `a-2.run` is `a-3.run`, or names would grow with every load."""
        stem = re.sub(r"(?<=.)-[1-9][0-9]*$", "", self.file.stem) if is_a_fork else self.file.stem
        names = (self.file.with_stem(f"{stem}-{number}") for number in itertools.count(2))
        return next(name for name in names if not os.path.lexists(name))


def check_replaceable(file: Path) -> None:
    """A new run is not written over one of a newer game, or one that another process is writing."""
    try:
        RunFile(file)
        is_free = claim(file).is_ours
    except NewerFileError as error:
        raise WriteError(f"cannot write {file}: {error}") from None
    except (LoadError, OSError):
        return
    if not is_free:
        raise WriteError(f"cannot write {file}: another copy of the game is recording in it")
