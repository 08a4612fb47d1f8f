"""Numbers of the rules that a system may change for a whole game, such as prices and the length of a day."""

from dataclasses import dataclass

from engine import Entity, World
from game.rules.core.units import FigureName


@dataclass(slots=True)
class Figuring:
    """A proposal of a number of the rules. It is also asked while the game is only looked at.

    One that differs from fighter to fighter says `whose` it is.
    """

    name: FigureName
    value: int
    whose: Entity | None = None


def figure(world: World, name: FigureName, printed: int, whose: Entity | None = None) -> int:
    """Return a number as this game has it, given the printed one. It is never below 0."""
    return max(world.emit(Figuring(name, printed, whose)).value, 0)
