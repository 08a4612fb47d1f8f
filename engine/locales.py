"""Which language the system speaks."""

import locale
import os
from collections.abc import Iterable

from engine.texts import FALLBACK_LANGUAGE

LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def system_language_among(languages: Iterable[str]) -> str:
    """The variables count in gettext's order; Windows has none, and names its locale `Russian_Russia`."""
    name = next(filter(None, map(os.environ.get, LOCALE_VARIABLES)), None)
    if name is None:
        try:
            name = locale.getlocale()[0]
        except ValueError:
            name = None
    return next((language for language in languages if (name or "").lower().startswith(language)), FALLBACK_LANGUAGE)
