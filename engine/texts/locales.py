"""Finds the languages that the system asks for."""

import contextlib
import locale
import os
import re
from collections.abc import Iterable
from itertools import takewhile

from engine.texts.catalogue import FALLBACK_LANGUAGE

LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
UNTRANSLATED = ("C", "POSIX")


def language_code(name: str) -> str:
    """Return the language of a locale, however its name is spelt. Windows spells the language out.

    >>> [language_code(name) for name in ("RU", "ru_RU.UTF-8", "pt-BR", "sr@latin", "German_Germany", "rue_UA")]
    ['ru', 'ru', 'pt', 'sr', 'de', 'rue']
    """
    language = re.split(r"[-_.@ ]", name.strip().lower())[0]
    return language if len(language) <= 3 else locale.normalize(language).partition("_")[0].lower()


def system_languages() -> list[str]:
    """Return the languages that the user asks for, best first, as GNU gettext finds them.

    `LANGUAGE` is a list, and counts unless the locale is C. Windows has none of these variables.
    """
    wishes, *locales = (os.environ.get(variable, "") for variable in LOCALE_VARIABLES)
    name = next(filter(None, locales), "")
    if name in UNTRANSLATED:
        return []
    if not name:
        with contextlib.suppress(ValueError):
            name = locale.getlocale()[0] or ""
    names = takewhile(lambda one: one.partition(".")[0] not in UNTRANSLATED, (wishes or name).split(":"))
    return [language_code(one) for one in names if one]


def system_language_among(languages: Iterable[str]) -> str:
    """Return the first of the user's languages that is among these, or else English."""
    spoken = set(languages)
    return next((language for language in system_languages() if language in spoken), FALLBACK_LANGUAGE)
