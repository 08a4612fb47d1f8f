"""`replay`: watch a run. `splits`: write its splits for LiveSplit."""

from pathlib import Path

import click

from engine.errors import LoadError
from engine.storage.runs.reader import RunFile
from engine.storage.writing import replace_file
from game.cli.options import language_option, mod_option
from game.session.game_session import rules_with
from game.session.runs.stats import stats_of
from game.ui.window.racing.run_texts import splits_file


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--at", type=click.IntRange(min=0), default=0, metavar="N", help="Begin after this command.")
@click.option("--png", type=click.Path(path_type=Path), metavar="OUT", help="Write that frame, and open no window.")
@mod_option
@language_option
def replay(file: Path, at: int, png: Path | None, mods: tuple[str, ...], language: str) -> None:
    """Watch a run, under any rules. Its mods are needed only to take it over."""
    from game.ui.window.app import watch

    watch(file, at=at, png=png, mods=mods, language=language)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("out", type=click.Path(path_type=Path), metavar="OUT.lss")
@language_option
def splits(file: Path, out: Path, language: str) -> None:
    """Write a run's splits as a LiveSplit file."""
    try:
        run = RunFile(file)
        data = splits_file(run, rules_with(), language)
    except LoadError as error:
        raise LoadError(f"cannot open {file}: {error}") from None
    if not stats_of(run.outline).splits:
        raise LoadError(f"{file} has no splits: no seal was taken in it")
    replace_file(out, data, keep=True)
