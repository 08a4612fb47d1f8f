"""Changes to a card, for one band or one bout."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from engine.components import field_types
from engine.packs.content import Within, Words
from game.content.cards import PROOF_AC, Attack, Card, Special
from game.content.terms import Amount, Face, LookId, Need


@dataclass(frozen=True, slots=True)
class CardChanges:
    name: Words | None = None
    hd: Annotated[int, Within(1, 100)] | None = None
    ac: Annotated[int, Within(PROOF_AC, 12)] | None = None
    xp: Amount | None = None
    attacks: tuple[Attack, ...] | None = None
    specials: tuple[Special, ...] | None = None
    morale: Need | Literal["never"] | None = None
    flight: tuple[Face, ...] | None = None
    kinds: tuple[str, ...] | None = None
    about: Words | None = None
    voice: Words | None = None
    look: LookId | None = None

    def applied_to(self, card: Card) -> Card:
        for name in field_types(CardChanges):
            if (value := getattr(self, name)) is not None:
                change: dict[str, Any] = {name: None if value == "never" else value}
                card = replace(card, **change)
        return card
