"""Opens a save or a run, or the best that is left of a damaged one, and says what that is."""

import contextlib
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from engine.errors import LimitError, LoadError, MissingModError, NewerFileError
from engine.storage.opening import Opened, OutOfStepError, RulesFor, open_run, open_save
from engine.storage.runs.reader import RunFile, is_run_file
from engine.storage.saves import RunPosition, position_in_damaged
from engine.storage.writing import previous_of
from engine.texts.catalogue import Text, text
from game.session.folders import RUN, SAVE, folder_for

AT = "@"
Recovered = tuple[Opened, list[Text]]


def name_of_save(run: Path, commands: int) -> str:
    """Name a save by its run and its place there, which then survive any damage to its contents."""
    return f"{run.stem}{AT}{commands}{SAVE}"


def open_or_recover(file: Path, rules_for: RulesFor) -> Recovered:
    """Open a file or the best fallback, with notices, and change no file. Raises `LoadError` if there is none."""
    if is_run_file(file):
        return _from_run(RunFile(file), rules_for)
    try:
        return open_save(file, rules_for), []
    except (NewerFileError, MissingModError, LimitError):
        raise
    except LoadError:
        for fall_back in _fallbacks(file):
            with contextlib.suppress(LoadError):
                return fall_back(rules_for)
        raise


def _from_run(run: RunFile, rules_for: RulesFor) -> Recovered:
    commands = run.outline.summary.commands
    notices = [] if run.is_whole_before_tail() else [Text("files.damaged_earlier")]
    try:
        opened = open_run(run, rules_for, commands)
    except OutOfStepError as error:
        lost = text("files.out_of_step", n=commands - error.commands)
        return open_run(run, rules_for, error.commands), [lost, *notices]
    return opened, [text("files.damaged_run", n=commands)] * run.tail.is_damaged + notices


def _fallbacks(file: Path) -> Iterator[Callable[[RulesFor], Recovered]]:
    """Yield the ways to stand in for a damaged save: the same moment in its run, and then earlier saves."""
    if place := position_in_damaged(file):
        yield partial(_from_place, place.run_beside(file), place.commands, place)
    stem, commands = _named_place(file)
    if stem:
        yield partial(_from_place, folder_for(RUN, file.absolute().parent.parent) / (stem + RUN), commands, None)
    yield partial(_from_earlier, previous_of(file))
    with contextlib.suppress(OSError):
        beside = [(*_named_place(other), other) for other in map(file.with_name, os.listdir(file.parent))]  # noqa: PTH208
        for other_stem, other_commands, other in sorted(beside, reverse=True):
            if stem and other_stem == stem and other_commands < commands:
                yield partial(_from_earlier, other)


def _named_place(file: Path) -> tuple[str, int]:
    stem, _, commands = file.stem.rpartition(AT)
    return (stem, int(commands)) if file.suffix == SAVE and commands.isdecimal() else ("", 0)


def _from_place(file: Path, commands: int, place: RunPosition | None, rules_for: RulesFor) -> Recovered:
    opened = open_run(RunFile(file), rules_for, commands)
    if opened.session.commands != commands or (place and opened.session.hash != place.hash):
        raise LoadError("the run never came to that place")
    return opened, [text("files.save_from_run", file=file.name)]


def _from_earlier(file: Path, rules_for: RulesFor) -> Recovered:
    """Open an earlier save, or the end of its run if that goes further."""
    opened = open_save(file, rules_for)
    with contextlib.suppress(LoadError):
        run = RunFile(opened.recorder.file) if opened.recorder else None
        if run and run.outline.summary.commands > opened.session.commands:
            latest, notices = _from_run(run, rules_for)
            return latest, [text("files.save_from_run_end", file=run.file.name), *notices]
    return opened, [text("files.save_from_earlier", file=file.name)]
