"""Colours, and the few that the widgets need by name."""

from functools import lru_cache

from msgspec import Struct

Colour = tuple[int, int, int]
WHITE: Colour = (255, 255, 255)


def colour(code: str) -> Colour:
    """Parse `#rrggbb`. Anything else is a mod's mistake, and shows as magenta.

    >>> colour("#ff8000")
    (255, 128, 0)
    """
    try:
        red, green, blue = bytes.fromhex(code.removeprefix("#"))
    except ValueError:
        return 255, 0, 255
    return red, green, blue


@lru_cache(maxsize=256)
def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(old + (new - old) * share) for old, new in zip(start, end, strict=True))
    return red, green, blue


class Theme(Struct, frozen=True):
    paper: Colour
    panel: Colour
    selected: Colour
    rule: Colour
    faint: Colour
    dim: Colour
    ink: Colour
    bright: Colour
    accent: Colour
