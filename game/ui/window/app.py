"""Opens the window and runs it until the player leaves."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import LoadError
from engine.storage.writing import replace_file
from engine.turns.seeds import seed_text
from engine.window.display import Display
from engine.window.sdl_window import SdlWindow
from game.client.runs.ghosts import Rival
from game.rules.core.options import settled_options
from game.session.runs.starting import load_game
from game.ui.faults.input_log import InputLog
from game.ui.window.dialogs.boxes import toggle
from game.ui.window.dialogs.developer import Developer, Watcher
from game.ui.window.dialogs.help import Help
from game.ui.window.dialogs.rulebook import Rulebook
from game.ui.window.dialogs.settings_screen import SettingsScreen
from game.ui.window.faults import run_keeping_the_game, show_opening_message
from game.ui.window.games import begin_game, ghost_of, ghost_origin, replay_of, resume_game
from game.ui.window.look.typeface import TYPEFACE
from game.ui.window.racing.replay import Replay
from game.ui.window.shell import Shell
from game.ui.window.title.screen import Title

if TYPE_CHECKING:
    from game.net.messages import Wish


def play(
    *,
    seed: str | None,
    options: dict[str, str],
    mods: tuple[str, ...],
    language: str,
    load: Path | None,
    rival: Rival | None = None,
    livesplit_port: int | None = None,
    is_developer: bool = False,
) -> None:
    """Run the window. Raises `SetupError` or `LoadError` before it opens, `NoDisplayError` before a run is written."""
    shell, origin = at_title(mods, language, is_developer=is_developer), None
    ghost = ghost_of(shell, rival) if rival else None
    if ghost and seed is None and not options:
        seed, options, origin = ghost.setup.seed, dict(ghost.setup.options), ghost_origin(ghost)
    settled_options(shell.rules.content, options)
    if seed is not None:
        seed_text(seed)
    if livesplit_port:
        drive_livesplit(shell, livesplit_port)
    if load:
        resume_game(shell, load_game(load, shell.mods, shell.rules, named=mods), ghost)
    is_new = not load and (seed is not None or bool(options))
    _run(shell, partial(begin_game, shell, seed, options, ghost=ghost, origin=origin) if is_new else None)


def drive_livesplit(shell: Shell, port: int) -> None:
    """Let every game in this window start and split LiveSplit's timer. Raises `SetupError`."""
    from game.session.runs.livesplit_server import LiveSplit

    livesplit = shell.livesplit = LiveSplit(port)

    def follow() -> None:
        game_session = shell.game_session
        livesplit.follow(
            game_session.outline if game_session else None, game_session.ms if game_session else 0, shell.say
        )

    shell.stage.before_frame.append(follow)


def watch(
    file: Path, *, at: int, png: Path | None, mods: tuple[str, ...], language: str, is_real_time: bool = False
) -> None:
    """Show a run, or write one frame of it as a PNG. Raises `LoadError`, `WriteError` or `NoDisplayError`."""
    shell, replay = open_replay(file, at, mods, language)
    if png is None:
        replay.is_playing, replay.is_real_time = (
            is_real_time or replay.command == replay.film_reader.first,
            is_real_time,
        )
        _run(shell, None)
    else:
        replace_file(png, shell.stage.png(TYPEFACE))


def open_replay(file: Path, at: int, mods: tuple[str, ...], language: str) -> tuple[Shell, Replay]:
    """Return the interface with a run's film on top, after so many commands. Raises `LoadError`."""
    shell = at_title(mods, language)
    replay = replay_of(shell, file)
    if at > replay.film_reader.last:
        raise LoadError(f"{file} has {replay.film_reader.last} commands, so there is no frame after command {at}")
    shell.stage.open(replay)
    replay.jump(at)
    shell.input_log = InputLog(shell.settings, shell.language, film=(file.absolute(), replay.command))
    return shell, replay


def join(link: str, name: str | None, wish: "Wish", language: str) -> None:
    """Join a hosted game, asking for a name if none is given. Raises `NetworkError` before any window opens."""
    from engine.net.client import probe
    from game.ui.window.net.guest_screens import GuestScreens, connect
    from game.ui.window.net.multiplayer_menu import ask_to_join

    shell = at_title((), language)
    if name is None:
        probe(link)
        _run(shell, partial(ask_to_join, shell, link, wish))
    else:
        guest = shell.cleanup.enter_context(contextlib.closing(connect(shell, link, name, wish)))
        _run(shell, lambda: GuestScreens(shell, guest).open())


def _run(shell: Shell, once_open: Callable[[], object] | None) -> None:
    with contextlib.ExitStack() as leaving:
        leaving.callback(shell.close_game)
        if shell.livesplit:
            leaving.callback(shell.livesplit.close)
        window = SdlWindow(shell.word("window"), folder=shell.home)
        display = leaving.enter_context(contextlib.closing(Display(window, TYPEFACE)))
        leaving.callback(shell.sound.close)
        if once_open:
            once_open()
        shell.stage.after_next_frame.append(shell.sound.open)
        with contextlib.suppress(KeyboardInterrupt):
            run_keeping_the_game(shell, display)


def at_title(mods: tuple[str, ...] = (), language: str | None = None, *, is_developer: bool = False) -> Shell:
    """Return the whole interface at its title screen, with no window yet."""
    shell = Shell(mods, language)
    shell.stage.global_actions |= {
        "help": partial(toggle, shell, Help),
        "rules": partial(toggle, shell, Rulebook),
        "settings": partial(toggle, shell, SettingsScreen),
        "language": shell.switch_language,
        "next_look": shell.next_look,
        "music": partial(shell.switch, "music"),
    }
    if is_developer:
        shell.stage.global_actions["developer"] = partial(toggle, shell, Developer)
        shell.stage.before_frame.append(Watcher(shell))
    shell.stage.open(Title(shell))
    shell.sound.follow(None)
    if shell.warnings:
        show_opening_message(shell, *shell.warnings)
    return shell
