"""The options that several commands share."""

import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from engine.turns.seeds import seed_text
from game.cli.mods_and_language import chosen_language, chosen_mods
from game.rules.core.options import with_preset

Callback = Callable[..., None]

jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Processes. The default is one a core."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, and nothing else.")
# Eager, as a mod may bring the language that --lang names.
mod_option = click.option(
    "--mod",
    "mods",
    multiple=True,
    is_eager=True,
    metavar="PATH_OR_NAME",
    callback=lambda context, _option, given: chosen_mods(context, given),
    help="Load a mod. Can repeat.",
)
record_option = click.option(
    "--record", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Write DIR/SEED.run."
)
language_option = click.option(
    "--lang",
    "language",
    metavar="CODE",
    callback=lambda context, _option, given: chosen_language(context, given),
    help="The language of the game's own words: en, ru, or one that a mod brings.",
)


def game_options(command: Callback) -> Callback:
    """Gives the command `options`, with the preset and the adventure among them, `mods` and `language`."""

    @click.option("--preset", metavar="book|adventure|quick", help="A set of options. The default is adventure.")
    @click.option("--option", "pairs", multiple=True, metavar="KEY=VALUE", help="Set one option. Can repeat.")
    @click.option("--adventure", metavar="ID", help="Play that castle alone, with a party ready for it.")
    @mod_option
    @language_option
    @functools.wraps(command)
    def with_options(preset: str | None, pairs: tuple[str, ...], adventure: str | None, **others: Any) -> None:
        if malformed := [pair for pair in pairs if "=" not in pair]:
            raise click.BadParameter(f"{malformed[0]!r} is not KEY=VALUE, as in cards=open", param_hint="--option")
        options = {key.strip(): value.strip() for key, _, value in (pair.partition("=") for pair in pairs)}
        command(options=with_preset(options, preset, adventure), **others)

    return with_options


def seeds_options(command: Callback) -> Callback:
    """Gives the command `seeds`, and `jobs` and `scheduler` for where to work on them."""

    @click.option("--seeds", type=seed_range, metavar="A..B", help="Both ends are included.")
    @click.option("--seed", "texts", multiple=True, metavar="S", help="One seed of any text. Can repeat.")
    @jobs_option
    @click.option("--scheduler", metavar="URL", help="Work on this Dask cluster, and not in processes here.")
    @functools.wraps(command)
    def with_seeds(seeds: range | None, texts: tuple[str, ...], **others: Any) -> None:
        if bool(seeds) == bool(texts):
            raise click.UsageError("give either --seeds A..B or --seed S")
        from game.session.runs.codes import is_code

        if any(map(is_code, texts)):
            raise click.UsageError("this takes no code; give its seed with --seed, and its options with --option")
        command(seeds=seeds or [seed_text(text) for text in texts], **others)

    return with_seeds


def seed_range(written: str) -> range:
    """
    >>> seed_range("3..5"), seed_range("7")
    (range(3, 6), range(7, 8))
    """
    if not (ends := re.fullmatch(r"(-?[0-9]{1,18})(?:\.\.(-?[0-9]{1,18}))?", written.strip())):
        raise ValueError(f"{written!r} is not a range of whole numbers, such as 1..100")
    if not (seeds := range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
        raise ValueError(f"{written!r} runs backwards")
    return seeds
