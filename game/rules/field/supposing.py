"""The proposal by which each command says what it would do on the field."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.grid.points import Point
from game.rules.field.board.ways import STANDING_STILL, Way


@dataclass(slots=True)
class Supposing:
    """A proposal of what a command would do if it succeeded and killed nobody, for a preview.

    The hero would walk the `way` and act on `tiles`. `then` makes the other changes, with no dice; they are undone.
    """

    command: object
    way: Way = STANDING_STILL
    tiles: tuple[Point, ...] = ()
    then: Callable[[], object] | None = None
