"""What a person who is game master controls, and the steps that wait for them or their roll."""

from typing import Literal

from engine import Entity, Prompt, component
from engine.turns.agenda import Ruling
from engine.values.frozen import frozen
from game.rules.core.units import Quality

ControlArea = Literal["hazards", "adviser", "scenes"]
Attempt = Literal["plain", "luck"] | Quality


@component("base.Reins")
@frozen
class GmControl:
    """On the root: the rulings that wait for the game master. The bot GM makes the rest."""

    held: tuple[ControlArea, ...]


STARTING_CONTROL = GmControl(("hazards", "adviser"))


@component("base.RoundByTheBook")
@frozen
class RoundByTheBook:
    """On a battle: in this round its hazards do not wait for the game master."""

    round: int


@component("base.Advising")
@frozen
class Advising(Ruling):
    """The adviser has been asked `about` a door, a room or a bottle, a `riddle`, or in a player's own `words`."""

    about: Entity | None
    words: str = ""
    riddle: str | None = None


@component("base.Called")
@frozen
class Called(Prompt):
    """The game master has called for a roll."""

    hero: Entity
    attempt: Attempt
    need: int
