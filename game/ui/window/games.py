"""Starts a game, opens one, or shows a run's film, and puts it on the stage."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from engine.errors import EngineError, LoadError, WriteError
from engine.storage.runs.records import Origin
from engine.texts.catalogue import Text
from game.client.prose import error_text
from game.client.runs.ghosts import Ghost, Rival
from game.session.folders import RUN
from game.session.game_session import GameSession
from game.session.runs.starting import HIDDEN_SEED_AGAIN, load_game, origin_of_restart, start_game
from game.session.seen_seeds import note_watching
from game.ui.faults.input_log import InputLog
from game.ui.window.dialogs.boxes import Message, Question, showing_errors
from game.ui.window.faults import show_opening_message
from game.ui.window.play.ending import GameActions
from game.ui.window.play.game_menu import leave_or_ask
from game.ui.window.play.screen import Play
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


def ghost_of(shell: Shell, rival: Rival) -> Ghost:
    """Open a run to race against or to follow. Raises `LoadError`."""
    try:
        ghost = Ghost(rival, shell.rules.catalogue)
        header = ghost.run.outline.header
        if rival.is_guide and (header.fingerprint != shell.rules.fingerprint or header.start is not None):
            raise LoadError("it is of other rules or mods, or begins at a save, so a new game would not go its way")
    except LoadError as error:
        raise LoadError(f"cannot {'follow' if rival.is_guide else 'race'} {rival.file}: {error}") from None
    note_watching(ghost.run.outline)
    return ghost


def race_ghost(shell: Shell, file: Path, pace: int | None = None, *, is_guide: bool = False) -> None:
    """Begin a game against a run or along it, on that run's seed and options."""
    with showing_errors(shell):
        ghost = ghost_of(shell, Rival(file, pace, is_guide))
        begin_game(shell, ghost.setup.seed, dict(ghost.setup.options), ghost=ghost, origin=ghost_origin(ghost))


def ghost_origin(ghost: Ghost) -> Origin | None:
    return HIDDEN_SEED_AGAIN if ghost.stats.hides_seed else None


def replay_of(shell: Shell, file: Path) -> Replay:
    """Return the replay screen of a run. Raises `LoadError`."""
    replay = Replay(shell, file, partial(_offer_to_take_over, shell, None, file))
    note_watching(replay.film_reader.run.outline)
    return replay


def watch_run(shell: Shell, file: Path) -> None:
    with showing_errors(shell):
        shell.stage.open(replay_of(shell, file))


def _offer_to_take_over(shell: Shell, guide: Ghost | None, file: Path, commands: int) -> None:
    about = [Text("ui.take_over", {"n": commands})]
    shell.stage.open(Question(shell, about, partial(_take_over, shell, guide, file, commands)))


def _take_over(shell: Shell, guide: Ghost | None, file: Path, commands: int) -> None:
    with showing_errors(shell):
        game_session = GameSession.from_moment_of(file, commands, shell.mods, shell.save_library.new_file(RUN)).attend()
        resume_game(shell, game_session, guide)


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
    if ghost and ghost.rival.is_guide:
        game_session.flag("guided")
    shell.input_log = InputLog(shell.settings, shell.language, game_session, ghost=ghost.rival if ghost else None)
    shell.sound.use(game_session.rules.content)
    del shell.stage.screens[1:]
    restart = partial(_restart, shell, game_session, ghost)
    guide = ghost if ghost and ghost.rival.is_guide else None
    actions = GameActions(restart, partial(watch_run, shell), partial(_offer_to_take_over, shell, guide))
    Play(shell, game_session, actions, ghost).open()
