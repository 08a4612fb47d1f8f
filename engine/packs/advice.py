"""What to say after a name that is not known."""

import difflib
from collections.abc import Iterable

MOST_OPTIONS_LISTED = 12


def suggestion(wrong: object, valid: Iterable[object]) -> str:
    names = sorted(map(str, valid))
    if close := difflib.get_close_matches(str(wrong).lower(), names, n=1):
        return f"; did you mean {close[0]!r}?"
    return f"; expected one of {', '.join(names)}" if 0 < len(names) <= MOST_OPTIONS_LISTED else ""


def advice(wrong: object, valid: Iterable[object]) -> str:
    """A suggestion, even where nothing is close."""
    names = sorted(map(str, valid))
    if found := suggestion(wrong, names):
        return found
    nearest = difflib.get_close_matches(str(wrong).lower(), names, cutoff=0)
    return f"; the nearest known are {', '.join(nearest)}" if nearest else "; there are none yet"
