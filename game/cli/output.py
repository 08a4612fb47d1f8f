"""Exit statuses, and what goes to which stream."""

import json
import locale
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

from game.session.fault_reports import report_attempt, report_fault

T = TypeVar("T")
FINE, CHECK_FAILED, BAD_INPUT, OTHER_RULES = range(4)


def print_json(line: object) -> None:
    """Print one line, escaped to ASCII if the program that reads it may not expect UTF-8, as on Windows."""
    is_unicode = sys.stdout is not None and "utf" in (sys.stdout.encoding or "").lower()
    if is_unicode and not (sys.stdout.isatty() or sys.flags.utf8_mode):
        is_unicode = "utf" in locale.getencoding().lower()
    click.echo(json.dumps(line, ensure_ascii=not is_unicode))


def complain(message: str) -> None:
    click.echo(f"Error: {message}", err=True)


def report_and_tell(error: Exception) -> None:
    """Write a fault's report, and say where it is."""
    attempt = getattr(error, "attempt", None)
    told = report_attempt(attempt) if attempt else report_fault(error, "command line")
    words = "Its report is in {folder}" if "folder" in told.args else "Its report could not be written: {why}"
    click.echo(words.format_map(told.args), err=True)


def with_progress(results: Iterable[T], total: int) -> Iterator[T]:
    """Yield the results, with a bar on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        yield from results
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        yield from progress.track(results, total=total, description="")
