"""Starts a game, opens one, or shows a run's film, and puts it on the stage."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from engine.errors import EngineError, LoadError, WriteError
from engine.files.records import Origin
from engine.files.reel import Reel
from engine.files.runs import RunFile
from engine.texts import Text
from game.folders import RUN
from game.rehearsals import note_rehearsal
from game.runs.standing import standing_of
from game.runs.starting import HIDDEN_SEED_AGAIN, open_table, origin_of_restart, start_table
from game.table import Table
from game.ui.dialogs import Message, Question
from game.ui.faults import greet
from game.ui.play.ending import Afterwards
from game.ui.play.screen import Play
from game.ui.racing.race import Ghost
from game.ui.racing.replay import Replay
from game.ui.shell import Shell, complaint
from game.ui.trail import Trail


def begin_game(
    shell: Shell,
    seed: str | None,
    options: Mapping[str, str],
    *,
    ghost: Ghost | None = None,
    origin: Origin | None = None,
    is_recorded: bool = True,
) -> None:
    try:
        table = start_table(shell.rules_in_play, seed, options, origin=origin, is_recorded=is_recorded)
    except WriteError as error:
        about = [complaint(error), Text("ui.play_unrecorded")]
        anyway = partial(begin_game, shell, seed, options, ghost=ghost, origin=origin, is_recorded=False)
        shell.stage.open(Question(shell, about, anyway))
    except EngineError as error:
        shell.stage.open(Message(shell, complaint(error)))
    else:
        _sit_down(shell, table, ghost)


def open_game(shell: Shell, file: Path) -> None:
    try:
        table = open_table(file, shell.mods, shell.rules)
    except EngineError as error:
        shell.stage.open(Message(shell, complaint(error)))
    else:
        resume_game(shell, table)


def resume_game(shell: Shell, table: Table, ghost: Ghost | None = None, *, is_quiet: bool = False) -> None:
    _sit_down(shell, table, ghost)
    if table.notices and not is_quiet:
        greet(shell, *table.notices)


def ghost_of(file: Path) -> Ghost:
    """Raises `LoadError`."""
    try:
        run = RunFile(file)
        _note_watching(run)
        return Ghost(Reel(run), standing_of(run.outline))
    except LoadError as error:
        raise LoadError(f"cannot race {file}: {error}") from None


def race_ghost(shell: Shell, file: Path) -> None:
    """On its own seed and options."""
    try:
        ghost = ghost_of(file)
    except EngineError as error:
        shell.stage.open(Message(shell, complaint(error)))
    else:
        setup = ghost.reel.run.outline.header.setup
        begin_game(shell, setup.seed, dict(setup.options), ghost=ghost, origin=ghost_origin(ghost))


def ghost_origin(ghost: Ghost) -> Origin | None:
    return HIDDEN_SEED_AGAIN if ghost.standing.hides_seed else None


def replay_of(shell: Shell, file: Path) -> Replay:
    """Raises `LoadError`."""
    replay = Replay(shell, file, partial(_offer_to_take_over, shell, file))
    _note_watching(replay.reel.run)
    return replay


def _note_watching(run: RunFile) -> None:
    """Somebody else's run of today's seed shows what lies ahead in one's own."""
    note_rehearsal(run.outline.header.setup.seed, run.outline.summary.commands)


def watch_run(shell: Shell, file: Path) -> None:
    try:
        shell.stage.open(replay_of(shell, file))
    except EngineError as error:
        shell.stage.open(Message(shell, complaint(error)))


def _offer_to_take_over(shell: Shell, file: Path, commands: int) -> None:
    about = [Text("ui.take_over", {"n": commands})]
    shell.stage.open(Question(shell, about, partial(_take_over, shell, file, commands)))


def _take_over(shell: Shell, file: Path, commands: int) -> None:
    try:
        table = Table.from_moment_of(file, commands, shell.mods, shell.shelf.new_file(RUN)).attend()
    except EngineError as error:
        shell.stage.open(Message(shell, complaint(error)))
    else:
        resume_game(shell, table)


def _restart(shell: Shell, table: Table, ghost: Ghost | None) -> None:
    """The run that is left stays on the shelf, so only a game that has none is asked about."""
    again = partial(begin_game, shell, table.seed, table.options, ghost=ghost, origin=origin_of_restart(table))
    if table.run_file or table.outcome:
        again()
    else:
        shell.stage.open(Question(shell, [Text("ui.unrecorded")], again))


def _sit_down(shell: Shell, table: Table, ghost: Ghost | None) -> None:
    """Only the title stays under a game."""
    if shell.table is not table:
        shell.close_table()
    shell.table, shell.sit_again = table, partial(_sit_down, shell, table, ghost)
    shell.trail = Trail(shell.settings, shell.language, table, ghost=ghost.reel.run.file if ghost else None)
    shell.sound.use(table.rules.content)
    del shell.stage.screens[1:]
    afterwards = Afterwards(
        partial(_restart, shell, table, ghost), partial(watch_run, shell), partial(_offer_to_take_over, shell)
    )
    Play(shell, table, afterwards, ghost).open()
