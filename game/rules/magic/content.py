"""A spell, as a pack writes it."""

from dataclasses import dataclass
from typing import Annotated

from engine.packs.content import Within, Words, collection
from game.rules.core.units import Headcount, Need, Range
from game.rules.magic.effects import Effect

SpellLevel = Annotated[int, Within(1, 12)]


@collection("spells")
@dataclass(frozen=True, slots=True)
class Spell:
    """A spell. One with `resist` is aimed at hazards: it replaces a blow, needs a hit, and they escape at that number.

    It has one victim, or `up_to` as many as the caster chooses, or a number `rolled` on a range.
    """

    name: Words
    about: Words
    level: SpellLevel
    effect: tuple[Effect, ...]
    uses: Headcount | None = None
    comes_back: bool = True
    resist: Need | None = None
    up_to: Headcount = 1
    rolled: Range | None = None
