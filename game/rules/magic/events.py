"""What systems tell each other about spells."""

from engine import Entity
from engine.values.frozen import frozen


@frozen
class SpellSpent:
    """A hero has cast a spell, and a use of it is gone if it has any."""

    hero: Entity
    spell: str
