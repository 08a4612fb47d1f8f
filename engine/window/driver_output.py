"""Mutes standard error, which sound and graphics drivers write to while SDL tries them in turn."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

STDERR = 2


@contextlib.contextmanager
def stderr_muted() -> Iterator[None]:
    with contextlib.ExitStack() as undo:
        with contextlib.suppress(OSError):  # A program with no console has no such descriptor.
            kept = os.dup(STDERR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, STDERR)
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), STDERR)
        yield
