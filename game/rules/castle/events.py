"""What systems tell each other about the party's moves on a plan."""

from dataclasses import dataclass

from engine import Entity


@dataclass(frozen=True, slots=True)
class Leaving:
    """The party is about to leave a room or a road circle. `is_outward` is set on a way out into the open air."""

    place: Entity
    is_outward: bool = False


@dataclass(frozen=True, slots=True)
class WentIndoors:
    """The party has come in under a roof, from the open air."""


@dataclass(frozen=True, slots=True)
class Reached:
    """The party has come into a room or onto a road circle."""

    place: Entity


@dataclass(frozen=True, slots=True)
class Bumped:
    """The party has walked into something on the plan."""

    entity: Entity
