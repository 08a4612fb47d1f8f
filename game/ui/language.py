"""Which language to speak before the player has chosen one."""

import locale
import os

LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def system_language() -> str:
    """`ru` or `en`. The variables count in gettext's order; Windows has none, and names its locale `Russian_Russia`."""
    name = next(filter(None, map(os.environ.get, LOCALE_VARIABLES)), None)
    if name is None:
        try:
            name = locale.getlocale()[0]
        except ValueError:
            name = None
    return "ru" if (name or "").lower().startswith("ru") else "en"
