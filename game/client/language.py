"""Which language to speak before the player has chosen one."""

from collections.abc import Collection, Iterable

from engine.texts.locales import system_language_among

LANGUAGES = ("en", "ru")


def first_spoken(*wishes: str | None, among: Collection[str] = LANGUAGES) -> str:
    """Return the first of these languages that the game has, or else the system's."""
    return next((wish for wish in wishes if wish and wish in among), None) or system_language_among(among)


def next_language(current: str, spoken: Iterable[str]) -> str:
    """Return the language to switch to. Those that mods bring come after the game's own.

    >>> [next_language(language, ["de", "en", "ru"]) for language in ("en", "ru", "de")]
    ['ru', 'de', 'en']
    """
    ring = [*dict.fromkeys([*LANGUAGES, *spoken, current])]
    return ring[(ring.index(current) + 1) % len(ring)]
