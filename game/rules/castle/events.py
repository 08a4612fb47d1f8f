"""What systems tell each other about the party's moves on a plan."""

from dataclasses import dataclass, field

from engine import Entity, Text
from engine.grid.points import Mask, Point
from engine.values.frozen import frozen
from game.rules.castle.components import At


@frozen
class Leaving:
    """The party is about to leave a room or a road circle. From a room it goes `to` a tile."""

    place: Entity
    to: At | None = None


@frozen
class WentIndoors:
    """The party has come in under a roof, from the open air."""


@dataclass(frozen=True, slots=True)
class Reached:
    """The party has come into a room or onto a road circle."""

    place: Entity


@dataclass(frozen=True, slots=True)
class Discovered:
    """The party has come into a room for the first time."""

    room: Entity


@frozen
class Bumped:
    """The party has walked into something on the plan."""

    entity: Entity


@dataclass(frozen=True, slots=True)
class Stepped:
    """The party, or a fighter on the field, has come onto a tile. For the party `who` is `ROOT`."""

    who: Entity
    plan: Entity
    x: int
    y: int


@dataclass(slots=True)
class Routing:
    """A proposal of how walks go on a plan. Its answer is cached until something that its handlers read changes.

    A walk keeps off the `shunned` tiles, unless one is its goal. Only where it `is_stepwise` is `PartyMoved` emitted.
    """

    plan: Entity
    is_stepwise: bool = False
    shunned: list[Mask] = field(default_factory=list)


@frozen
class PartyMoved:
    """The party has gone from one tile to another, on a plan whose `Routing` asks for every step.

    Unlike `Stepped`, handling it slows no other plan and no battle. It `is_step` unless stairs or a scene did it.
    """

    start: At
    end: At
    is_step: bool


@dataclass(slots=True)
class Closing:
    """A proposal of how many steps from the party a hostile band starts the battle."""

    steps: int = 1


@dataclass(slots=True)
class Overlaying:
    """A proposal, on a stepwise plan: the name, look and tiles of each thing to draw over it."""

    plan: Entity
    overlays: list[tuple[Text, str, list[Point]]] = field(default_factory=list)


@dataclass(slots=True)
class Imperilling:
    """A proposal, on a stepwise plan: the tiles on which the party's next step would cost it, under a warning.

    Walks go round `lasting` ones. They know of `passing` ones only a step ahead, and stop short of them.
    """

    plan: Entity
    lasting: list[tuple[Text, list[Point]]] = field(default_factory=list)
    passing: list[tuple[Text, list[Point]]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class ChestOpened:
    """The party has opened a chest."""

    chest: Entity


@dataclass(slots=True)
class Roaming:
    """A proposal of where a band is going, made for each on the party's floor after each of the party's steps.

    It takes one step towards the `goal`, which is the party's tile while it hunts and otherwise None. It opens no door.
    Its `aggression` is None until that has been rolled. One that `has_scene` has a part in the castle's story.
    """

    band: Entity
    at: At
    aggression: int | None
    has_scene: bool
    goal: At | None = None
