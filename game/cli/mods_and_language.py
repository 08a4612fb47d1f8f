"""What `--mod` and `--lang` come to. Packs are imported only if there are mods, to keep the start quick."""

import contextlib

import click

from engine.errors import EngineError
from engine.texts.catalogue import FALLBACK_LANGUAGE
from engine.texts.locales import language_code, system_languages
from game.client.language import LANGUAGES
from game.client.settings import read_settings
from game.session.folders import home_folder

USING_ENABLED_MODS = ("host", "join", "play", "replay", "verify")


def chosen_mods(context: click.Context, given: tuple[str, ...]) -> tuple[str, ...]:
    """Return the mods as given, and tell of those that are installed twice. `play` does that on its own screens."""
    with contextlib.suppress(EngineError):  # The command tells of a bad mod in its own way.
        if context.command.name != "play" and (mods := _with_enabled(context, given)):
            from game.session.game_session import rules_with
            from game.session.mods import mod_notices

            for notice in mod_notices(mods):
                click.echo(rules_with().catalogue.render(notice, FALLBACK_LANGUAGE), err=True)
    return given


def chosen_language(context: click.Context, given: str | None) -> str:
    """Return the language that is given, or else the first one spoken of the settings' and the system's."""
    kept = read_settings(home_folder()).language
    wishes = [language_code(given)] if given else [*filter(None, [kept]), *system_languages()]
    spoken = set(LANGUAGES)
    if wishes and wishes[0] not in spoken:
        try:
            spoken |= _languages_of(_with_enabled(context, context.params.get("mods", ())))
        except EngineError:
            if given:  # Otherwise the command tells of it in its own way.
                raise
    if given and wishes[0] not in spoken:
        raise click.BadParameter(f"{given!r} is not one of {', '.join(sorted(spoken))}; a mod may bring another")
    return next((wish for wish in wishes if wish in spoken), FALLBACK_LANGUAGE)


def _with_enabled(context: click.Context, given: tuple[str, ...]) -> tuple[str, ...]:
    if context.command.name not in USING_ENABLED_MODS or not (enabled := read_settings(home_folder()).mods):
        return given
    from game.session.mods import with_enabled

    return with_enabled(given, enabled)


def _languages_of(mods: tuple[str, ...]) -> set[str]:
    if not mods:
        return set()
    from engine.packs.interface_texts import languages_of
    from game.session.mods import find_mods

    return {language for pack in find_mods(mods) for language in languages_of(pack)}
