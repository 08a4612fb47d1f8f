"""`play`: the window, or prose in the terminal."""

from pathlib import Path

import click

from game.cli.options import game_options, seed_and_options, with_enabled_mods
from game.client.quick_start import daily_options
from game.client.runs.ghosts import FASTEST_PACE, Rival
from game.rules.core.options import DEFAULT_PRESET
from game.session.folders import home_folder
from game.session.game_session import rules_with
from game.session.runs.codes import daily_seed, read_code
from game.session.runs.runner import name_runner

USUAL_PORT = 16834
"""That of LiveSplit's server."""


@click.command()
@click.option("--seed", metavar="S", help="Start a new game with this seed, which is any text.")
@click.option("--daily", is_flag=True, help="Start a Saga with today's seed, by the UTC date.")
@click.option("--code", metavar="CODE", help="Start a new game with the seed and options of a code: EL:42:book.")
@click.option("--ghost", type=click.Path(path_type=Path), metavar="FILE", help="Race a run, on its seed by default.")
@click.option("--pace", type=click.IntRange(1, FASTEST_PACE), metavar="N", help="The ghost's commands a minute.")
@click.option(
    "--route", type=click.Path(path_type=Path), metavar="FILE", help="Follow a run step by step, as practice."
)
@click.option("--runner", metavar="NAME", help="Put this name in your runs from now on.")
@click.option(
    "--livesplit",
    type=click.IntRange(1, 65535),
    is_flag=False,
    flag_value=USUAL_PORT,
    metavar="[PORT]",
    help="Drive the LiveSplit that runs on this machine.",
)
@click.option("--load", type=click.Path(path_type=Path), metavar="FILE", help="Open a save, or a run at its end.")
@click.option("--text", "as_text", is_flag=True, help="Play in the terminal, with no window.")
@click.option("--dev", is_flag=True, help="Reload mods when they are saved. F12 inspects the game and jumps to a room.")
@game_options
def play(
    seed: str | None,
    daily: bool,
    code: str | None,
    ghost: Path | None,
    pace: int | None,
    route: Path | None,
    runner: str | None,
    livesplit: int | None,
    load: Path | None,
    as_text: bool,
    dev: bool,
    options: dict[str, str],
    mods: tuple[str, ...],
    language: str,
) -> None:
    """Play. With a seed, a file or an option, skip the title screen."""
    if daily and seed is not None:
        raise click.UsageError("--daily is a seed of its own; leave out --seed")
    if code is not None and (daily or seed is not None or options):
        raise click.UsageError("--code holds a seed and options of its own")
    if load and (daily or code is not None or seed is not None or options):
        raise click.UsageError("a game opened with --load keeps its own seed and options")
    if as_text and (ghost or route or livesplit or dev):
        raise click.UsageError("--ghost, --route, --livesplit and --dev need the window; leave out --text")
    if route and (ghost or daily or code is not None or seed is not None or options):
        raise click.UsageError("--route brings its own seed and options, and is no race; leave out the others")
    if pace and not ghost:
        raise click.UsageError("--pace is for --ghost")
    if runner is not None:
        name_runner(home_folder(), runner)
    enabled = with_enabled_mods(mods)
    if daily:
        seed, options = daily_seed(), daily_options(rules_with(enabled).content) | options
    if code is not None:
        seed, options = read_code(rules_with(enabled).content, code)
    elif seed is not None:
        seed, options = seed_and_options(seed, options, enabled)
        options = options or ({} if seed else {"preset": DEFAULT_PRESET})  # An empty seed skips the title too.
    if as_text:
        from game.ui import terminal

        terminal.play(seed=seed, options=options, mods=enabled, language=language, load=load, named=mods)
    else:
        from game.ui.window import app

        rival = Rival(ghost, pace) if ghost else Rival(route, is_guide=True) if route else None
        app.play(
            seed=seed,
            options=options,
            mods=mods,
            language=language,
            load=load,
            rival=rival,
            livesplit_port=livesplit,
            is_developer=dev,
        )
