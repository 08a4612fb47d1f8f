"""What is remembered of a whole game for its ending. No rule reads it."""

from dataclasses import dataclass
from typing import Literal

from engine import component

MILLION = 1_000_000


@dataclass(frozen=True, slots=True)
class Tally:
    """`expected` and `variance` are those of the number `won`, in millionths."""

    rolled: int = 0
    won: int = 0
    expected: int = 0
    variance: int = 0


@component("base.Luck")
@dataclass(frozen=True, slots=True)
class Luck:
    """On the root: the party's own checks, and the hazards' attacks."""

    party: Tally = Tally()
    hazards: Tally = Tally()


@dataclass(frozen=True, slots=True)
class Deed:
    """`place` is an adventure, or empty for the road. `hero` is a name, as `Hero` keeps it. `by` is a card.

    `by_name` is the killer's own name, if it had one.
    """

    day: int
    kind: Literal["seal", "dead", "petrified"]
    place: str
    hero: str = ""
    is_typed: bool = False
    by: str = ""
    by_name: str = ""


@component("base.Chronicle")
@dataclass(frozen=True, slots=True)
class Chronicle:
    deeds: tuple[Deed, ...] = ()
    battles: int = 0
    hazards_felled: int = 0
