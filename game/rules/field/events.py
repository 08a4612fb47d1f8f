"""What systems tell each other about the field. Frozen events have happened; the others are proposals to amend."""

from dataclasses import dataclass

from engine import Entity
from engine.values.frozen import frozen
from game.rules.castle.components import At
from game.rules.field.content import Tactic


@dataclass(slots=True)
class Adapting:
    """A proposal of how a fighter moves and fights on the field."""

    fighter: Entity
    tactic: Tactic


@dataclass(slots=True)
class Intending:
    """A proposal of what a hazard means to do in its next turn on the field, made once, before the heroes move.

    It goes for the `target`, who was drawn from the `reachable`, or with none for the nearest. Given a `goal`, it walks
    towards that tile instead, and does not attack. `tactic` is the id of its card's.
    """

    hazard: Entity
    tactic: str | None
    reachable: tuple[Entity, ...]
    target: Entity | None
    goal: At | None = None


@dataclass(frozen=True, slots=True)
class Shoved:
    """A hero's shove has succeeded, and the hazard has landed."""

    hero: Entity
    hazard: Entity


@frozen
class Guarded:
    """A hero has begun to guard a friend."""

    hero: Entity
    friend: Entity


@frozen
class TorchThrown:
    """A hero has thrown a torch, perhaps at the feet of a `hazard`."""

    hero: Entity
    hazard: Entity | None


@frozen
class Splashed:
    """A thrown bottle of this kind has hit a hazard."""

    hazard: Entity
    kind: str
