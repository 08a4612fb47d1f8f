"""The spells that a hero knows."""

from dataclasses import dataclass

from engine import component
from game.rules.core.units import SpellId


@dataclass(frozen=True, slots=True)
class KnownSpell:
    """A spell that a hero knows. Each of its `picks` gives its uses, and lets a formula raise a maximum once."""

    spell: SpellId
    picks: int = 1
    spent: int = 0
    raises_spent: int = 0


@component("base.Spellbook")
@dataclass(frozen=True, slots=True)
class Spellbook:
    spells: tuple[KnownSpell, ...] = ()
