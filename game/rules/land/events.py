"""What systems tell each other about time."""

from dataclasses import dataclass

from engine.values.frozen import frozen


@dataclass(frozen=True, slots=True)
class NewDay:
    """A morning has come. The game starts on day 1, which has none."""

    day: int


@frozen
class Rested:
    """The party has spent a night at an inn."""
