"""What systems tell each other about heroes and wounds."""

from dataclasses import dataclass

from engine import Entity
from game.rules.core.units import Fate


@dataclass(frozen=True, slots=True)
class Wounded:
    """A fighter has lost RP and still stands."""

    target: Entity
    halves: int
    by: Entity | None


@dataclass(frozen=True, slots=True)
class Felled:
    """A fighter is at 0 RP. `by` struck the last blow. A failed luck roll that kills `is_outright`."""

    target: Entity
    fate: Fate
    by: Entity | None
    is_outright: bool = False


@dataclass(frozen=True, slots=True)
class Enlisted:
    """A hero has joined the party. One who was not written was the `candidate` of this number."""

    hero: Entity
    candidate: int | None


@dataclass(frozen=True, slots=True)
class LevelGained:
    """A hero has reached this level."""

    hero: Entity
    level: int
