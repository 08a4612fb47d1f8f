"""`play`: the window, or prose in the terminal."""

from datetime import UTC, datetime
from pathlib import Path

import click

from game.cli.options import game_options


@click.command()
@click.option("--seed", metavar="S", help="Start a new game with this seed, which is any text.")
@click.option("--daily", is_flag=True, help="Start a new game with today's seed, by the UTC date.")
@click.option("--load", type=click.Path(path_type=Path), metavar="FILE", help="Open a save, or a run at its end.")
@click.option("--text", "as_text", is_flag=True, help="Play in the terminal, with no window.")
@game_options
def play(
    seed: str | None,
    daily: bool,
    load: Path | None,
    as_text: bool,
    options: dict[str, str],
    mods: tuple[str, ...],
    language: str,
) -> None:
    """Play. With a seed, a file or an option, skip the title screen."""
    if daily and seed is not None:
        raise click.UsageError("--daily is a seed of its own; leave out --seed")
    if load and (daily or seed is not None or options):
        raise click.UsageError("a game opened with --load keeps its own seed and options")
    if as_text:
        from game.ui.terminal import play
    else:
        from game.ui.app import play
    seed = f"daily-{datetime.now(UTC):%Y-%m-%d}" if daily else seed
    play(seed=seed, options=options, mods=mods, language=language, load=load)
