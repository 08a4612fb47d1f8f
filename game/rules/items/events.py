"""What systems tell each other about items. Frozen events have happened; the others are proposals to amend."""

from dataclasses import dataclass

from engine import Entity, Text
from engine.values.frozen import frozen


@frozen
class ItemMade:
    """An item has come into the game, and is about to go into a backpack."""

    item: Entity


@dataclass(frozen=True, slots=True)
class ItemGained:
    """A hero has found or bought an item, or been handed it by a `giver`. For a stack, `item` is the whole of it."""

    hero: Entity
    item: Entity
    giver: Entity | None = None


@dataclass(slots=True)
class Naming:
    """A proposal of what an item is called."""

    item: Entity
    name: Text


@dataclass(slots=True)
class Describing:
    """A proposal of the line that says what an item does."""

    item: Entity
    line: Text | None


@frozen
class BottleNamed:
    """A bottle of this `kind` is `said` to be something. That `is_sure` if it was drunk or splashed."""

    kind: str
    said: str
    is_sure: bool
