"""Tells which process is writing a run. The system holds the lock, so it ends with the process, however that ends."""

import contextlib
import os
import tempfile
import weakref
from pathlib import Path

import filelock

_held: "weakref.WeakValueDictionary[tuple[int, int, int], FileLock]" = weakref.WeakValueDictionary()


class FileLock:
    """A file that stays open for reading, and locked if it `is_ours`, while anything refers to this object."""

    def __init__(self, file: Path) -> None:
        self._descriptor = os.open(file, os.O_RDONLY | getattr(os, "O_BINARY", 0))
        weakref.finalize(self, os.close, self._descriptor)
        self._status, self.is_ours = os.fstat(self._descriptor), True
        try:
            # Not the run itself, which Windows would let nobody read; and by its number, which a new name keeps.
            name = f"run-{self._status.st_dev}-{self._status.st_ino}.lock"
            lock = filelock.FileLock(Path(tempfile.gettempdir(), name), blocking=False, thread_local=False)
            lock.acquire()
            weakref.finalize(self, _release, lock)
        except filelock.Timeout:
            self.is_ours = False
        except (OSError, NotImplementedError):
            pass  # Where there are no locks every process is let in, and the recorder goes by the file's length.

    @property
    def size(self) -> int:
        return os.fstat(self._descriptor).st_size

    def read(self, at: int, count: int) -> bytes:
        os.lseek(self._descriptor, at, os.SEEK_SET)
        return os.read(self._descriptor, count)

    def is_of(self, file: Path) -> bool:
        """Return whether this lock still refers to `file`, which may have been deleted or replaced."""
        try:
            return os.path.samestat(self._status, file.stat())
        except FileNotFoundError:
            return False


def lock_of(file: Path) -> FileLock:
    """Try to lock a file. The games of one process share a lock. Raises `OSError`."""
    status = file.stat()
    key = os.getpid(), status.st_dev, status.st_ino
    if (lock := _held.get(key) or FileLock(file)).is_ours:
        _held[key] = lock
    return lock


def _release(lock: filelock.BaseFileLock) -> None:
    lock.release()
    with contextlib.suppress(OSError):
        Path(lock.lock_file).unlink()
