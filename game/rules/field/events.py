"""What systems tell each other about the field. Frozen events have happened; the others are proposals to amend."""

from dataclasses import dataclass

from engine import Entity
from engine.values.frozen import frozen
from game.rules.field.content import Tactic


@dataclass(slots=True)
class Adapting:
    """A proposal of how a fighter moves and fights on the field."""

    fighter: Entity
    tactic: Tactic


@frozen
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
