"""Numbers of the rules that a system may change for a whole game, such as prices and the length of a day."""

from dataclasses import dataclass

from engine import World
from game.rules.core.units import FigureName


@dataclass(slots=True)
class Figuring:
    """A proposal of a number of the rules. It is also asked while the game is only looked at."""

    name: FigureName
    value: int


def figure(world: World, name: FigureName, printed: int) -> int:
    """Return a number as this game has it, given the printed one. It is never below 0."""
    return max(world.emit(Figuring(name, printed)).value, 0)
