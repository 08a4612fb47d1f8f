"""Makes up for what a console lacks: Cyrillic letters, dashes and curly quotes, or a shell that expands `*.run`."""

import codecs
import glob
import io
import os
import sys
import unicodedata
from collections.abc import Sequence

from engine.app.standard_streams import use_utf8_unless_terminal

TEXT_OPTIONS = ("--seed", "--code", "--name", "--option", "--find")
TRANSLITERATE = "transliterate"
RUSSIAN = "a b v g d e zh z i y k l m n o p r s t u f kh ts ch sh shch ' y ' e yu ya yo"
SPELLINGS = {
    **dict(zip("абвгдежзийклмнопрстуфхцчшщъыьэюяё", RUSSIAN.split(), strict=True)),
    **dict.fromkeys("«»“”„", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("–—−─━", "-"),
    **dict.fromkeys("·•●", "*"),
    "×": "x",
    "→": "->",
    "←": "<-",
    "›": ">",
    "‹": "<",
    "▶": ">",
    "∞": "inf",
    "±": "+/-",
    "│": "|",
}


def configure_streams() -> None:
    """Use UTF-8 in files and pipes, and transliterate the characters that a console cannot show."""
    codecs.register_error(TRANSLITERATE, _transliterate)
    use_utf8_unless_terminal()
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, TRANSLITERATE), (sys.stderr, TRANSLITERATE)):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def expand_wildcards(arguments: Sequence[str]) -> list[str]:
    """Expand `~`, variables and wildcards, which Windows leaves to the program. click would do so to a seed as well."""
    expanded = []
    for before, argument in zip(["", *arguments], arguments, strict=False):
        if before in TEXT_OPTIONS or argument.partition("=")[0] in TEXT_OPTIONS:
            expanded.append(argument)
        else:
            pattern = os.path.expandvars(os.path.expanduser(argument))  # noqa: PTH111 - it need not be a path
            expanded += sorted(glob.glob(pattern, recursive=True)) or [pattern]  # noqa: PTH207 - it may be absolute
    return expanded


def _transliterate(error: UnicodeError) -> tuple[str, int]:
    """Spell in ASCII what an encoding lacks.

    >>> _transliterate(UnicodeEncodeError("ascii", "«Щука» — 2×3…", 0, 13, ""))
    ('"Shchuka" - 2x3...', 13)
    """
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_spelling, error.object[error.start : error.end])), error.end


def _spelling(letter: str) -> str:
    if spelt := SPELLINGS.get(letter.lower()):
        return spelt.capitalize() if letter.isupper() else spelt
    return unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"
