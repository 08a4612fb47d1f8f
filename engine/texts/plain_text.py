"""Checks the letters of a name or a seed. Python's own check changes with its version of Unicode."""

import re

_UNPRINTABLE = re.compile(
    "["
    "\0-\x1f\x7f-\x9f"  # controls
    "\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"  # spaces other than the plain one
    # marks that steer the layout
    "\xad\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff"
    "\U000110bd\U000110cd\U00013430-\U0001343f\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e007f"
    "\ud800-\uf8ff\ufdd0-\ufdef\ufff0-\ufffb\ufffe\uffff\U000f0000-\U0010ffff"  # halves, private use, non-letters
    "]"
)


def as_plain(words: str) -> str:
    r"""Return somebody's words fit for one line of a terminal or a page, with a sign for each unprintable letter.

    >>> as_plain("red\x1b[31m\n")
    'red?[31m?'
    """
    return _UNPRINTABLE.sub(lambda found: " " if found[0] == "\xa0" else "?", words)


def is_plain(words: str) -> bool:
    """Return whether this is one line of visible letters and plain spaces, with no space at either end.

    >>> is_plain("Марья Моревна"), is_plain("two\\nlines"), is_plain(" padded")
    (True, False, False)
    """
    return not _UNPRINTABLE.search(words) and words == words.strip(" ")
