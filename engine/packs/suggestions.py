"""What to say after a name that is not known."""

import difflib
import heapq
from collections.abc import Collection, Iterable

from engine.texts.messages import tr

MOST_OPTIONS_LISTED = 12
MOST_COMPARED, LONGEST_COMPARED = 300, 60
"""Comparing is slow, and grows with the square of a name's length."""


def suggestion(wrong: object, valid: Iterable[object]) -> str:
    """Return the end of a message that names the closest valid name, or all if they are few, or else nothing."""
    names = sorted(map(str, valid))
    if close := nearest(str(wrong).lower(), names, 1):
        return tr("; did you mean {!r}?", close[0])
    return tr("; expected one of {}", ", ".join(names)) if 0 < len(names) <= MOST_OPTIONS_LISTED else ""


def advice(wrong: object, valid: Iterable[object]) -> str:
    """Return a suggestion, even where nothing is close."""
    names = sorted(map(str, valid))
    if found := suggestion(wrong, names):
        return found
    known = nearest(str(wrong).lower(), names, 3, cutoff=0) or names[:3]
    return tr("; the nearest known are {}", ", ".join(known)) if known else tr("; there are none yet")


def nearest(wrong: str, names: Iterable[str], count: int, cutoff: float = 0.6) -> list[str]:
    """Return the names most like a wrong one. Of very many, only those that begin or end like it are compared."""
    short = (name for name in names if len(name) <= LONGEST_COMPARED)
    ends = slice(12), slice(3), slice(-4, None)
    likely = heapq.nsmallest(MOST_COMPARED, short, key=lambda name: sum(name[end] != wrong[end] for end in ends))
    return difflib.get_close_matches(wrong[:LONGEST_COMPARED], likely, count, cutoff)


def advice_on_entries(wrong: object, known: Collection[str]) -> str:
    """Return advice on an unknown id. It may be what an entry is called in some language, as «кобольд» is.

    `known` are the ids, or the written entries by their ids.
    """
    called = {
        _plain(words): key
        for key, entry in (known.items() if isinstance(known, dict) else ())
        if isinstance(table := getattr(entry, "table", None), dict) and isinstance(name := table.get("name"), dict)
        for form, words in name.items()
        if isinstance(words, str) and not form.endswith("_gender")
    }
    is_like_an_id = _plain(str(wrong)) not in called and nearest(str(wrong).lower(), known, 1)
    close = [] if is_like_an_id else nearest(_plain(str(wrong)), called, 1, cutoff=0.75)
    return suggestion(called[close[0]], [called[close[0]]]) if close else advice(wrong, known)


def _plain(name: str) -> str:
    return name.casefold().replace("ё", "е").replace("_", " ")
