"""Starts a game, opens one, or shows a run's film, and puts it on the stage."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from engine.errors import EngineError, LoadError, WriteError
from engine.storage.runs.film_reader import FilmReader
from engine.storage.runs.reader import RunFile
from engine.storage.runs.records import Origin
from engine.texts.catalogue import Text
from game.client.prose import error_text
from game.session.folders import RUN
from game.session.game_session import GameSession
from game.session.runs.starting import HIDDEN_SEED_AGAIN, load_game, origin_of_restart, start_game
from game.session.runs.stats import stats_of
from game.session.seen_seeds import note_seen
from game.ui.faults.input_log import InputLog
from game.ui.window.dialogs.boxes import Message, Question, showing_errors
from game.ui.window.faults import show_opening_message
from game.ui.window.play.ending import GameActions
from game.ui.window.play.game_menu import leave_or_ask
from game.ui.window.play.screen import Play
from game.ui.window.racing.race import Ghost
from game.ui.window.racing.replay import Replay
from game.ui.window.shell import Shell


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
        game_session = start_game(shell.rules_in_play, seed, options, origin=origin, is_recorded=is_recorded)
    except WriteError as error:
        about = [error_text(error), Text("ui.play_unrecorded")]
        anyway = partial(begin_game, shell, seed, options, ghost=ghost, origin=origin, is_recorded=False)
        shell.stage.open(Question(shell, about, anyway))
    except EngineError as error:
        shell.stage.open(Message(shell, error_text(error)))
    else:
        _show_game(shell, game_session, ghost)


def open_game(shell: Shell, file: Path) -> None:
    with showing_errors(shell):
        game_session = load_game(file, shell.mods, shell.rules)
        resume_game(shell, game_session)


def resume_game(shell: Shell, game_session: GameSession, ghost: Ghost | None = None, *, is_quiet: bool = False) -> None:
    _show_game(shell, game_session, ghost)
    if game_session.notices and not is_quiet:
        show_opening_message(shell, *game_session.notices)


def ghost_of(file: Path) -> Ghost:
    """Open a run to race against. Raises `LoadError`."""
    try:
        run = RunFile(file)
        _note_watching(run)
        return Ghost(FilmReader(run), stats_of(run.outline))
    except LoadError as error:
        raise LoadError(f"cannot race {file}: {error}") from None


def race_ghost(shell: Shell, file: Path) -> None:
    """Begin a game against a run, on that run's seed and options."""
    with showing_errors(shell):
        ghost = ghost_of(file)
        setup = ghost.film_reader.run.outline.header.setup
        begin_game(shell, setup.seed, dict(setup.options), ghost=ghost, origin=ghost_origin(ghost))


def ghost_origin(ghost: Ghost) -> Origin | None:
    return HIDDEN_SEED_AGAIN if ghost.stats.hides_seed else None


def replay_of(shell: Shell, file: Path) -> Replay:
    """Return the replay screen of a run. Raises `LoadError`."""
    replay = Replay(shell, file, partial(_offer_to_take_over, shell, file))
    _note_watching(replay.film_reader.run)
    return replay


def _note_watching(run: RunFile) -> None:
    """Note a watched seed as seen: another's run of today's seed shows what lies ahead in one's own."""
    note_seen(run.outline.header.setup.seed, run.outline.summary.commands)


def watch_run(shell: Shell, file: Path) -> None:
    with showing_errors(shell):
        shell.stage.open(replay_of(shell, file))


def _offer_to_take_over(shell: Shell, file: Path, commands: int) -> None:
    about = [Text("ui.take_over", {"n": commands})]
    shell.stage.open(Question(shell, about, partial(_take_over, shell, file, commands)))


def _take_over(shell: Shell, file: Path, commands: int) -> None:
    with showing_errors(shell):
        game_session = GameSession.from_moment_of(file, commands, shell.mods, shell.save_library.new_file(RUN)).attend()
        resume_game(shell, game_session)


def _restart(shell: Shell, game_session: GameSession, ghost: Ghost | None) -> None:
    """Begin the same seed again. The run that is left is kept, so only a game that has none is asked about."""
    origin = origin_of_restart(game_session)
    again = partial(begin_game, shell, game_session.seed, game_session.options, ghost=ghost, origin=origin)
    leave_or_ask(shell, game_session, again)


def _show_game(shell: Shell, game_session: GameSession, ghost: Ghost | None) -> None:
    """Make this the open game, and put its screen over the title in place of all others."""
    if shell.game_session is not game_session:
        shell.close_game()
    shell.game_session, shell.reopen_game = game_session, partial(_show_game, shell, game_session, ghost)
    ghost_file = ghost.film_reader.run.file if ghost else None
    shell.input_log = InputLog(shell.settings, shell.language, game_session, ghost=ghost_file)
    shell.sound.use(game_session.rules.content)
    del shell.stage.screens[1:]
    restart = partial(_restart, shell, game_session, ghost)
    actions = GameActions(restart, partial(watch_run, shell), partial(_offer_to_take_over, shell))
    Play(shell, game_session, actions, ghost).open()
