"""The spells that a hero knows."""

from engine import component
from engine.values.frozen import frozen
from game.rules.core.units import SpellId


@frozen
class KnownSpell:
    """A spell that a hero knows. Each of its `picks` gives its uses, and lets a formula raise a maximum once."""

    spell: SpellId
    picks: int = 1
    spent: int = 0
    raises_spent: int = 0


@component("base.Spellbook")
@frozen
class Spellbook:
    spells: tuple[KnownSpell, ...] = ()
