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
SPELT_OUT = "spelt_out"
PLAIN_ASCII = "plain_ascii"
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


def suit_the_console() -> None:
    codecs.register_error(SPELT_OUT, _spell_out)
    codecs.register(_plain_ascii)
    use_utf8_unless_terminal()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_ascii = codecs.lookup(stream.encoding).name == "ascii"
            stream.reconfigure(encoding=PLAIN_ASCII if is_ascii else stream.encoding, errors=SPELT_OUT)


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


def in_ascii(words: str) -> str:
    """
    >>> in_ascii("«Щука» — 2×3…")
    '"Shchuka" - 2x3...'
    """
    return "".join(map(_spelling, words))


def _spelling(letter: str) -> str:
    if spelt := SPELLINGS.get(letter.lower()):
        return spelt.capitalize() if letter.isupper() else spelt
    return unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    # Under the C locale a path's bytes come as surrogates, and are most likely UTF-8.
    if all("\udc80" <= letter <= "\udcff" for letter in lacking):
        lacking = lacking.encode(errors="surrogateescape").decode(errors="replace")
    return in_ascii(lacking), error.end


def _plain_ascii(name: str) -> codecs.CodecInfo | None:
    """ASCII by another name. click takes a console that says "ascii" for a mistake, and writes UTF-8 to it."""
    if name != PLAIN_ASCII:
        return None
    real = codecs.lookup("ascii")
    return codecs.CodecInfo(
        real.encode, real.decode, None, None, real.incrementalencoder, real.incrementaldecoder, name
    )
