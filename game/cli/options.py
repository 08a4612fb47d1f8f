"""The options that several commands share."""

import contextlib
import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from engine.errors import EngineError
from engine.packs.interface_texts import languages_of
from engine.texts.catalogue import FALLBACK_LANGUAGE
from engine.texts.locales import language_code, system_languages
from engine.texts.messages import speaking
from engine.turns.seeds import seed_text
from game.client.language import LANGUAGES
from game.client.settings import read_settings
from game.rules.core.options import with_preset
from game.session.folders import home_folder, messages_folder
from game.session.game_session import rules_with
from game.session.mods import find_mods, mod_notices, with_enabled
from game.session.runs.codes import is_code, read_code, typed_seed

Callback = Callable[..., None]
USING_ENABLED_MODS = ("board", "host", "join", "play", "replay", "shorten", "verify")

jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Processes. The default is one a core."
)
scheduler_option = click.option(
    "--scheduler", metavar="URL", help="Work on this Dask cluster, and not in processes here."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, and nothing else.")
# Eager, as a mod may bring the language that --lang names.
mod_option = click.option(
    "--mod",
    "mods",
    multiple=True,
    is_eager=True,
    metavar="PATH_OR_NAME",
    callback=lambda context, _option, given: _checked_mods(context, given),
    help="Load a mod. Can repeat.",
)
pairs_option = click.option("--option", "pairs", multiple=True, metavar="KEY=VALUE", help="Set one option. Can repeat.")
record_option = click.option(
    "--record", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Write DIR/SEED.run."
)
language_option = click.option(
    "--lang",
    "language",
    metavar="CODE",
    callback=lambda context, _option, given: _chosen_language(context, given),
    help="The language of the game's own words: en, ru, or one that a mod brings.",
)


def game_options(command: Callback) -> Callback:
    """Give a command `options`, with the preset and the adventure among them, `mods` and `language`."""

    @click.option("--preset", metavar="saga|adventure|quick|book", help="A set of options. The default is adventure.")
    @pairs_option
    @click.option("--adventure", metavar="ID", help="Play that castle alone, with a party ready for it.")
    @mod_option
    @language_option
    @functools.wraps(command)
    def with_options(preset: str | None, pairs: tuple[str, ...], adventure: str | None, **others: Any) -> None:
        command(options=with_preset(options_from(pairs), preset, adventure), **others)

    return with_options


def options_from(pairs: tuple[str, ...]) -> dict[str, str]:
    """Parse what was given with `--option`."""
    if malformed := [pair for pair in pairs if "=" not in pair]:
        raise click.BadParameter(f"{malformed[0]!r} is not KEY=VALUE, as in cards=open", param_hint="--option")
    return {key.strip(): value.strip() for key, _, value in (pair.partition("=") for pair in pairs)}


def seeds_options(command: Callback) -> Callback:
    """Give a command `seeds`, and `jobs` and `scheduler` for where to work on them."""

    @click.option("--seeds", type=seed_range, metavar="A..B", help="Both ends are included.")
    @click.option("--seed", "texts", multiple=True, metavar="S", help="One seed of any text. Can repeat.")
    @jobs_option
    @scheduler_option
    @functools.wraps(command)
    def with_seeds(seeds: range | None, texts: tuple[str, ...], **others: Any) -> None:
        if bool(seeds) == bool(texts):
            raise click.UsageError("give either --seeds A..B or --seed S")
        if any(map(is_code, texts)):
            raise click.UsageError("this takes no code; give its seed with --seed, and its options with --option")
        command(seeds=seeds or [seed_text(text) for text in texts], **others)

    return with_seeds


def seed_range(written: str) -> range:
    """Parse `A..B`, with both ends included, or one number.

    >>> seed_range("3..5"), seed_range("7")
    (range(3, 6), range(7, 8))
    """
    if not (ends := re.fullmatch(r"(-?[0-9]{1,18})(?:\.\.(-?[0-9]{1,18}))?", written.strip())):
        raise ValueError(f"{written!r} is not a range of whole numbers, such as 1..100")
    if not (seeds := range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
        raise ValueError(f"{written!r} runs backwards")
    return seeds


def seed_and_options(
    typed: str | None, options: dict[str, str], mods: tuple[str, ...]
) -> tuple[str | None, dict[str, str]]:
    """Return the seed, which is None for a random one, and the options. Raises `SetupError`."""
    if not (typed and is_code(typed)):
        return typed_seed(typed), options
    if options:
        raise click.UsageError("a code holds options of its own; leave out the others")
    return read_code(rules_with(mods).content, typed)


def with_enabled_mods(given: tuple[str, ...]) -> tuple[str, ...]:
    """Return the mods that are given, and those that are turned on in the settings."""
    return with_enabled(given, read_settings(home_folder()).mods)


def _checked_mods(context: click.Context, given: tuple[str, ...]) -> tuple[str, ...]:
    """Return the mods as given, and tell of those that are installed twice. `play` does that on its own screens."""
    with contextlib.suppress(EngineError):  # The command tells of a bad mod in its own way.
        for notice in mod_notices(_mods_used(context, given)) if context.command.name != "play" else ():
            click.echo(rules_with().catalogue.render(notice, FALLBACK_LANGUAGE), err=True)
    return given


def _chosen_language(context: click.Context, given: str | None) -> str:
    """Return the language that is given, or else the first one spoken of the settings' and the system's."""
    kept = read_settings(home_folder()).language
    wishes = [language_code(given)] if given else [*filter(None, [kept]), *system_languages()]
    spoken = set(LANGUAGES)
    if wishes and wishes[0] not in spoken:
        try:
            spoken.update(*map(languages_of, find_mods(_mods_used(context, context.params.get("mods", ())))))
        except EngineError:
            if given:  # Otherwise the command tells of it in its own way.
                raise
    if given and wishes[0] not in spoken:
        raise click.BadParameter(f"{given!r} is not one of {', '.join(sorted(spoken))}; a mod may bring another")
    language = next((wish for wish in wishes if wish in spoken), FALLBACK_LANGUAGE)
    context.with_resource(speaking(language, messages_folder()))
    return language


def _mods_used(context: click.Context, given: tuple[str, ...]) -> tuple[str, ...]:
    return with_enabled_mods(given) if context.command.name in USING_ENABLED_MODS else given
