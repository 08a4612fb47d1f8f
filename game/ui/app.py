"""Opens the window and runs it until the player leaves."""

import contextlib
from functools import partial
from pathlib import Path

from engine.window.display import Display
from game.content.variants import settled_options
from game.table import Table, random_seed, seed_text
from game.ui.dialogs import Message, toggle
from game.ui.games import begin_game, resume_game
from game.ui.help import Help
from game.ui.look.typeface import TYPEFACE
from game.ui.rulebook import Rulebook
from game.ui.settings_screen import SettingsScreen
from game.ui.shell import Shell
from game.ui.title import Title


def play(*, seed: str | None, options: dict[str, str], mods: tuple[str, ...], language: str, load: Path | None) -> None:
    """Raises `SetupError` or `LoadError` before any window opens, and `NoDisplayError` before any run is written."""
    shell = at_title(mods, language)
    settled_options(shell.rules.content, options)
    if seed is not None:
        seed_text(seed)
    with contextlib.ExitStack() as leaving:
        leaving.callback(shell.close_table)
        if load:
            resume_game(shell, Table.load(load, mods, salvage=True))
        display = leaving.enter_context(contextlib.closing(Display(shell.word("window"), TYPEFACE)))
        shell.stage.everywhere["full_screen"] = display.toggle_full_screen
        leaving.callback(shell.sound.close)
        shell.sound.open()
        if not load and (seed is not None or options):
            begin_game(shell, seed or random_seed(), options)
        with contextlib.suppress(KeyboardInterrupt):
            shell.stage.run(display)


def at_title(mods: tuple[str, ...] = (), language: str | None = None) -> Shell:
    """The whole interface, with no window yet."""
    shell = Shell(mods, language)
    shell.stage.everywhere |= {
        "help": partial(toggle, shell, Help),
        "rules": partial(toggle, shell, Rulebook),
        "settings": partial(toggle, shell, SettingsScreen),
        "language": shell.switch_language,
        "next_look": shell.next_look,
        "music": partial(shell.switch, "music"),
    }
    shell.stage.open(Title(shell))
    shell.sound.follow(None)
    for warning in shell.warnings:
        shell.stage.open(Message(shell, warning))
    return shell
