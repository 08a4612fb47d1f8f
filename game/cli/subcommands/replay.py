"""`replay`: watch a run. `splits`: write its splits for LiveSplit."""

from pathlib import Path

import click

from engine.errors import LoadError
from engine.storage.runs.reader import RunFile
from engine.storage.writing import replace_file
from game.cli.options import language_option, mod_option
from game.client.runs.texts import splits_file
from game.session.folders import RUN
from game.session.game_session import rules_with
from game.session.runs.stats import stats_of


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--at", "--from", "at", type=click.IntRange(min=0), default=0, metavar="N", help="Begin after this command."
)
@click.option("--to", type=click.IntRange(min=0), metavar="N", help="End the GIF after this command.")
@click.option("--real-time", is_flag=True, help="Play at the pace at which it was played.")
@click.option("--png", type=click.Path(path_type=Path), metavar="OUT", help="Write that frame, and open no window.")
@click.option("--gif", type=click.Path(path_type=Path), metavar="OUT", help="Write an animation, and open no window.")
@mod_option
@language_option
def replay(
    file: Path,
    at: int,
    to: int | None,
    real_time: bool,
    png: Path | None,
    gif: Path | None,
    mods: tuple[str, ...],
    language: str,
) -> None:
    """Watch a run, under any rules. Its mods are needed only to take it over."""
    if sum(map(bool, (png, gif, real_time))) > 1:
        raise click.UsageError("give only one of --png, --gif and --real-time")
    if to is not None and not gif:
        raise click.UsageError("--to is for --gif")
    if to is not None and to < at:
        raise click.UsageError(f"--to {to} comes before --from {at}")
    from game.ui.window.app import open_replay, watch
    from game.ui.window.racing.animation import animation_of

    if gif is None:
        watch(file, at=at, png=png, mods=mods, language=language, is_real_time=real_time)
        return
    _, screen = open_replay(file, at, mods, language)
    if (to or 0) > (last := screen.film_reader.last):
        raise LoadError(f"{file} has {last} commands, so there is no frame after command {to}")
    replace_file(gif, animation_of(screen, last if to is None else max(to, screen.command)))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("out", type=click.Path(path_type=Path), metavar="OUT.lss")
@language_option
def splits(file: Path, out: Path, language: str) -> None:
    """Write a run's splits as a LiveSplit file, with the attempts at it that are in the same folder."""
    try:
        run = RunFile(file)
        data = splits_file(run, sorted(file.parent.glob(f"*{RUN}")), rules_with(), language)
    except LoadError as error:
        raise LoadError(f"cannot open {file}: {error}") from None
    if not stats_of(run.outline).splits:
        raise LoadError(f"{file} has no splits: no seal was taken in it")
    replace_file(out, data, keep=True)
