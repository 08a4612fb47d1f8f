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
    ghost: Path | None = None,
    is_developer: bool = False,
) -> None:
    """Run the window. Raises `SetupError` or `LoadError` before it opens, `NoDisplayError` before a run is written."""
    shell, rival, origin = at_title(mods, language, is_developer=is_developer), ghost_of(ghost) if ghost else None, None
    if rival and seed is None and not options:
        setup = rival.film_reader.run.outline.header.setup
        seed, options, origin = setup.seed, dict(setup.options), ghost_origin(rival)
    settled_options(shell.rules.content, options)
    if seed is not None:
        seed_text(seed)
    if load:
        resume_game(shell, load_game(load, shell.mods, shell.rules, named=mods), rival)
    is_new = not load and (seed is not None or bool(options))
    _run(shell, partial(begin_game, shell, seed, options, ghost=rival, origin=origin) if is_new else None)


def watch(file: Path, *, at: int, png: Path | None, mods: tuple[str, ...], language: str) -> None:
    """Show a run, or write one frame of it as a PNG. Raises `LoadError`, `WriteError` or `NoDisplayError`."""
    shell = at_title(mods, language)
    replay = replay_of(shell, file)
    if at > replay.film_reader.last:
        raise LoadError(f"{file} has {replay.film_reader.last} commands, so there is no frame after command {at}")
    at = max(at, replay.film_reader.first)
    shell.stage.open(replay)
    replay.jump(at)
    shell.input_log = InputLog(shell.settings, shell.language, film=(file.absolute(), at))
    if png is None:
        replay.is_playing = at == replay.film_reader.first
        _run(shell, None)
    else:
        replace_file(png, shell.stage.png(TYPEFACE))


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
