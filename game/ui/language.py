"""Which language to speak before the player has chosen one."""

from engine.locales import system_language_among

LANGUAGES = ("en", "ru")


def first_spoken(*wishes: str | None) -> str:
    """The first of these that the game speaks, or else the system's."""
    return next((wish for wish in wishes if wish in LANGUAGES), None) or system_language()


def system_language() -> str:
    return system_language_among(LANGUAGES)
