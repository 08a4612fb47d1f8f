"""Which process is writing a run. The system holds the lock, so it ends with the process, however that ends."""

import errno
import os
import sys
import weakref
from pathlib import Path

from engine.storage.limits import LARGEST_RUN

_TAKEN = (errno.EAGAIN, errno.EACCES, errno.EDEADLK)
_held: "weakref.WeakValueDictionary[tuple[int, int, int], FileLock]" = weakref.WeakValueDictionary()


class FileLock:
    """The file stays open, and locked if it `is_ours`, while anything refers to this."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        weakref.finalize(self, os.close, descriptor)
        self.is_ours = _lock(descriptor)

    @property
    def size(self) -> int:
        return os.fstat(self.descriptor).st_size

    def read(self, at: int, count: int) -> bytes:
        os.lseek(self.descriptor, at, os.SEEK_SET)
        return os.read(self.descriptor, count)

    def is_of(self, file: Path) -> bool:
        """Return whether this lock still refers to `file`, which may have been deleted or replaced."""
        try:
            return os.path.samestat(os.fstat(self.descriptor), file.stat())
        except FileNotFoundError:
            return False


def lock_of(file: Path) -> FileLock:
    """The games of one process share a claim. Raises `OSError`."""
    status = file.stat()
    key = os.getpid(), status.st_dev, status.st_ino
    if found := _held.get(key):
        return found
    made = FileLock(os.open(file, os.O_RDONLY | getattr(os, "O_BINARY", 0)))
    if made.is_ours:
        _held[key] = made
    return made


def _lock(descriptor: int) -> bool:
    """On a file system with no locks every process is let in, and the recorder goes by the file's length alone."""
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, LARGEST_RUN, os.SEEK_SET)  # A locked byte cannot be read, so it is past any end.
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno not in _TAKEN
    return True
