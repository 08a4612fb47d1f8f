"""The party, its heroes and companions, and the steps of making and advancing them."""

from dataclasses import dataclass

from engine import Entity, Prompt, Step, component
from engine.values.frozen import frozen
from game.rules.core.units import CardId, ClassId, Fate


@component("base.Party")
@frozen
class Party:
    """On the root: the heroes and their leader. The fallen stay among `heroes` until they are buried."""

    heroes: tuple[Entity, ...] = ()
    leader: Entity | None = None
    buried: int = 0


@component("base.Candidates")
@frozen
class Candidates:
    """On the root: the numbers of the seed's candidates who have not yet joined."""

    left: tuple[int, ...]


@component("base.Hero")
@dataclass(frozen=True, slots=True)
class Hero:
    """A hero's class and name. `name` is as the player typed it, or else the id of a text."""

    hero_class: ClassId
    name: str
    is_typed: bool = False


@component("base.Seat")
@frozen
class Seat:
    """On a hero: the seat that decides for them."""

    name: str


@component("base.Scores")
@frozen
class Scores:
    strength: int
    dexterity: int
    wisdom: int
    constitution: int
    bravery: int


@component("base.Experience")
@frozen
class Experience:
    xp: int = 0
    level: int = 0


@component("base.RiskPoints")
@dataclass(frozen=True, slots=True)
class RiskPoints:
    """The life of a hero or a hazard, in halves. Change it with `wound` and `heal`."""

    now: int
    most: int


@component("base.Fallen")
@frozen
class Fallen:
    fate: Fate


@component("base.Mustering")
@frozen
class Mustering(Prompt):
    """Heroes are being made, at the start or at an inn."""


@component("base.Rising")
@frozen
class Rising(Step):
    """The hero takes the next level, if they have the XP."""

    hero: Entity


@component("base.Learning")
@frozen
class Learning(Prompt):
    hero: Entity
    level: int


@component("base.Companion")
@frozen
class Companion:
    """Somebody from the cards who fights beside the party."""

    card: CardId
    ac: int
    damage: tuple[int, int]


@component("base.Companions")
@frozen
class Companions:
    entities: tuple[Entity, ...] = ()
