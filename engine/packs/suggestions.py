"""What to say after a name that is not known."""

import difflib
import heapq
from collections.abc import Iterable

MOST_OPTIONS_LISTED = 12
MOST_COMPARED, LONGEST_COMPARED = 300, 60
"""Comparing is slow, and grows with the square of a name's length."""


def suggestion(wrong: object, valid: Iterable[object]) -> str:
    """Return the end of a message that names the closest valid name, or all if they are few, or else nothing."""
    names = sorted(map(str, valid))
    if close := nearest(str(wrong).lower(), names, 1):
        return f"; did you mean {close[0]!r}?"
    return f"; expected one of {', '.join(names)}" if 0 < len(names) <= MOST_OPTIONS_LISTED else ""


def advice(wrong: object, valid: Iterable[object]) -> str:
    """Return a suggestion, even where nothing is close."""
    names = sorted(map(str, valid))
    if found := suggestion(wrong, names):
        return found
    known = nearest(str(wrong).lower(), names, 3, cutoff=0) or names[:3]
    return f"; the nearest known are {', '.join(known)}" if known else "; there are none yet"


def nearest(wrong: str, names: Iterable[str], count: int, cutoff: float = 0.6) -> list[str]:
    """Return the names most like a wrong one. Of very many, only those that begin or end like it are compared."""
    short = (name for name in names if len(name) <= LONGEST_COMPARED)
    ends = slice(12), slice(3), slice(-4, None)
    likely = heapq.nsmallest(MOST_COMPARED, short, key=lambda name: sum(name[end] != wrong[end] for end in ends))
    return difflib.get_close_matches(wrong[:LONGEST_COMPARED], likely, count, cutoff)
