"""What systems tell each other about time and the roads."""

from dataclasses import dataclass, field

from engine.turns.dice import Amendable, Modifier


@dataclass(frozen=True, slots=True)
class NewDay:
    """A morning has come. The game starts on day 1, which has none."""

    day: int


@dataclass(frozen=True, slots=True)
class Rested:
    """The party has spent a night at an inn."""


@dataclass(slots=True)
class Crossing(Amendable):
    """A proposal of the moves that it takes to come onto one road circle: 1, and a bonus of so many more."""

    terrain: str
    modifiers: list[Modifier] = field(default_factory=list)

    @property
    def moves(self) -> int:
        return max(1 + self.bonus, 0)
