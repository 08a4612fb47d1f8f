"""Which language to speak before the player has chosen one."""

import locale
import os

LANGUAGES = ("en", "ru")
LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def first_spoken(*wishes: str | None) -> str:
    """The first of these that the game speaks, or else the system's."""
    return next((wish for wish in wishes if wish in LANGUAGES), None) or system_language()


def system_language() -> str:
    """`ru` or `en`. The variables count in gettext's order; Windows has none, and names its locale `Russian_Russia`."""
    name = next(filter(None, map(os.environ.get, LOCALE_VARIABLES)), None)
    if name is None:
        try:
            name = locale.getlocale()[0]
        except ValueError:
            name = None
    return "ru" if (name or "").lower().startswith("ru") else "en"
