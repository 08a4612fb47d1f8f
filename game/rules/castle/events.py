"""What systems tell each other about the party's moves on a plan."""

from dataclasses import dataclass

from engine import Entity


@dataclass(frozen=True, slots=True)
class Leaving:
    """The party is about to leave a room or a road circle."""

    place: Entity


@dataclass(frozen=True, slots=True)
class Reached:
    """The party has come into a room or onto a road circle."""

    place: Entity


@dataclass(frozen=True, slots=True)
class Bumped:
    """The party has walked into something on the plan."""

    entity: Entity
