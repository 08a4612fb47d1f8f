"""Writes and reads the report of an unexpected exception: a folder with all that `reproduce` needs."""

import platform
import re
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import msgspec

from engine.errors import Attempt, LoadError, RuleError, WriteError
from engine.storage.checksummed_file import check_version, reading
from engine.storage.limits import LARGEST_STRETCH
from engine.storage.writing import replace_file
from engine.texts.catalogue import Text, text
from game.session.folders import REPORT, new_file

FORMAT, VERSION = "report", 1
REPORT_FILE, HOME, SAVED_GAME = "report.json", "home", "game.save"
_LINK = re.compile(r"wss?://.*")
"""A table's link holds its secret, and a report is made to be passed on."""


class Start(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where the `steps` begin: in a `game` after so many `commands`, in a `film` at that command, or at the title.

    The files are named from the report's own home folder.
    """

    game: str | None = None
    film: str | None = None
    ghost: str | None = None
    commands: int = 0
    language: str | None = None
    greeting: tuple[Text, ...] = ()
    pace: int | None = None
    is_guided: bool = False


class Report(msgspec.Struct, kw_only=True):
    """What `report.json` holds. A step is a command with its seat, a frame or input of the window, or a typed line."""

    format: str = FORMAT
    version: int = VERSION
    fault: str
    traceback: list[str]
    system: str
    arguments: list[str]
    part: Literal["rules", "window", "terminal", "command line"]
    start: Start
    steps: list[Any]


def fault_of(error: BaseException) -> str:
    """Name a fault by its type and the function that raised it, which are the same on any machine."""
    while error.__cause__:
        error = error.__cause__
    where = [f" in {frame.f_code.co_qualname}" for frame, _ in traceback.walk_tb(error.__traceback__)]
    return "".join([type(error).__name__, *where[-1:]])


def attempt_of(error: RuleError, save: bytes, command: object, seat: str) -> Attempt:
    return Attempt(save, command, seat, fault_of(error), _lines_of(error))


def report_attempt(attempt: Attempt) -> Text:
    """Write the report of a failed command, and return what to tell the player."""
    steps = [{"command": attempt.command, "seat": attempt.seat}]
    return _write(attempt.fault, attempt.traceback, "rules", Start(SAVED_GAME), steps, {SAVED_GAME: attempt.save})


def report_fault(
    error: Exception,
    part: Literal["window", "terminal", "command line"],
    start: Start = Start(),  # noqa: B008 - it is frozen
    steps: list[Any] | None = None,
    files: Mapping[str, bytes | Path] | None = None,
) -> Text:
    """Write the report of a fault outside the rules, and return what to tell the player."""
    return _write(fault_of(error), _lines_of(error), part, start, steps or [], files or {})


def read_report(folder: Path) -> Report:
    """Read the report in a folder. Raises `LoadError`."""
    try:
        with reading(folder / REPORT_FILE, LARGEST_STRETCH) as (stream, size):
            stored = msgspec.json.decode(stream.read(size), type=dict[str, Any])
        check_version(stored, FORMAT, VERSION)
        return msgspec.convert(stored, Report)
    except (LoadError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise LoadError(f"cannot open {folder / REPORT_FILE}: {error}") from None


def _lines_of(error: BaseException) -> list[str]:
    return _printable("".join(traceback.format_exception(error))).splitlines()


def _printable(words: str) -> str:
    return words.encode(errors="backslashreplace").decode()


def _write(
    fault: str, lines: list[str], part: Any, start: Start, steps: list[Any], files: Mapping[str, bytes | Path]
) -> Text:
    from importlib.metadata import version

    system = f"enchanted-land {version('enchanted-land')}, Python {platform.python_version()}, {platform.platform()}"
    arguments = [_LINK.sub("LINK", _printable(argument)) for argument in sys.argv[1:]]
    report = Report(
        fault=fault, traceback=lines, system=system, arguments=arguments, part=part, start=start, steps=steps
    )
    folder = new_file(REPORT)
    try:
        replace_file(folder / REPORT_FILE, msgspec.json.format(msgspec.json.encode(report, enc_hook=repr), indent=1))
        for name, source in files.items():
            if isinstance(source, bytes) or source.is_file():
                replace_file(folder / HOME / name, source if isinstance(source, bytes) else source.read_bytes())
    except (WriteError, OSError, UnicodeError) as error:
        print(*lines, sep="\n", file=sys.stderr)
        return text("files.no_report", why=str(error))
    return text("files.report", folder=str(folder))
