"""What systems tell each other about spells."""

from dataclasses import dataclass

from engine import Entity


@dataclass(frozen=True, slots=True)
class SpellSpent:
    """A hero has cast a spell, and a use of it is gone if it has any."""

    hero: Entity
    spell: str
