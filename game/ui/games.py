"""Starts a game or opens one, and puts it on the stage."""

from collections.abc import Mapping
from pathlib import Path

from engine.errors import EngineError, WriteError
from engine.texts import Text
from game.table import Table
from game.ui.dialogs import Message, Question
from game.ui.play.screen import Play
from game.ui.shelf import RUN
from game.ui.shell import Shell, complaint


def begin_game(shell: Shell, seed: str, options: Mapping[str, str], *, is_recorded: bool = True) -> None:
    try:
        table = Table.begin(shell.rules, seed, options, shell.shelf.new_file(RUN) if is_recorded else None)
    except WriteError as error:
        about = [complaint(error), Text("ui.play_unrecorded")]
        shell.stage.open(Question(shell, about, lambda: begin_game(shell, seed, options, is_recorded=False)))
    except EngineError as error:
        shell.stage.open(Message(shell, complaint(error)))
    else:
        _sit_down(shell, table)


def open_game(shell: Shell, file: Path) -> None:
    try:
        table = Table.load(file, shell.mods, salvage=True)
    except EngineError as error:
        shell.stage.open(Message(shell, complaint(error)))
    else:
        resume_game(shell, table)


def resume_game(shell: Shell, table: Table) -> None:
    _sit_down(shell, table)
    if table.was_damaged:
        shell.stage.open(Message(shell, Text("ui.was_damaged")))
    if table.run_file is None:
        shell.stage.open(Message(shell, Text("ui.unrecorded")))


def _sit_down(shell: Shell, table: Table) -> None:
    """Only the title stays under a game."""
    shell.table = table
    del shell.stage.screens[1:]
    Play(shell, table).open()
