"""Standard input, output and error for a command line: UTF-8 in files and pipes, and a clear end on a full disk."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO, cast

import click

from engine.errors import WriteError


class OutputError(WriteError):
    """Standard output could not be written. It is for `checked_output` to report."""


def use_utf8_unless_terminal() -> None:
    """Use UTF-8 in files and pipes, where Windows would use its code page. `PYTHONIOENCODING` still decides."""
    if os.environ.get("PYTHONIOENCODING"):
        return
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding=encoding, errors=stream.errors)


@contextlib.contextmanager
def checked_output(status: int) -> Iterator[None]:
    """If standard output cannot be written, say so and exit with `status`, even if the `OutputError` was caught.

    A reader that has gone is a `BrokenPipeError`. A failure of standard error is ignored, as it cannot be told.
    """
    # A program with no console has None for both.
    output = sys.stdout and cast(TextIO, _CheckedStream(sys.stdout, raises=True))
    errors = sys.stderr and cast(TextIO, _CheckedStream(sys.stderr, raises=False))
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
        try:
            yield
        finally:
            try:
                if output:
                    output.flush()
            except BrokenPipeError:
                pass
            except OutputError as error:
                click.echo(f"Error: {error}", err=True)
                sys.exit(status)


class _CheckedStream:
    """A text stream that turns failures into `OutputError`. After one it writes no more, so there are no holes."""

    def __init__(self, stream: TextIO, *, raises: bool) -> None:
        self._stream, self._raises = stream, raises
        self._failure: OSError | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._checking():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._checking():
            self._stream.flush()

    @contextlib.contextmanager
    def _checking(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._failure = error
            # Python flushes what is left as it exits, and would fail again with a traceback and status 120.
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
        if self._failure and self._raises:
            # Windows calls a pipe that its reader has closed an invalid argument.
            if self._failure.errno == errno.EPIPE or (sys.platform, self._failure.errno) == ("win32", errno.EINVAL):
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))
            raise OutputError(f"cannot write to standard output: {self._failure.strerror or self._failure}")
