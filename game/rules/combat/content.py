"""Hazard cards, and changes to a card for one band or one bout."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from engine.ecs.components import field_types
from engine.packs.content import Likeness, Within, Words, collection
from engine.values.frozen import frozen
from game.rules.combat.abilities.content import Ability
from game.rules.core.units import Amount, CardId, Face, Harm, Headcount, ItemId, LookId, Need, RpRange, TacticId

PROOF_AC = -3
HitDice = Annotated[int, Within(1, 100)]
ArmourClass = Annotated[int, Within(PROOF_AC, 12)]


@dataclass(frozen=True, slots=True)
class Attack:
    """One blow of a hazard, with its least and most damage."""

    damage: RpRange


@dataclass(frozen=True, slots=True)
class Special:
    """A special attack, made at most `times` a battle.

    After a hit, a main roll at `trigger` or more calls for a luck roll at `luck`.
    """

    harm: Harm
    trigger: Need
    luck: Need
    times: Headcount | None = None
    whole_party: bool = False


@collection("hazards")
@frozen
class Card:
    """A hazard card. With no `morale` it never flees («Ам»); with no `flight` numbers there is no escaping it.

    It is drawn by its own id, unless it names another `look`. Its `tactic` is how it fights on the field.
    """

    number: Amount
    name: Words
    about: Words
    voice: Words
    hd: HitDice
    ac: ArmourClass
    xp: Amount
    attacks: tuple[Attack, ...]
    specials: tuple[Special, ...] = ()
    morale: Need | None = None
    flight: tuple[Face, ...] = ()
    kinds: tuple[str, ...] = ()
    drops: tuple[ItemId, ...] = ()
    abilities: tuple[Ability, ...] = ()
    look: LookId | None = None
    tactic: TacticId | None = None
    like: CardId | None = None

    @staticmethod
    def inherit(like: Likeness) -> dict[str, Any]:
        """Return the table of a card that is like another. It is drawn as that one, unless it has a look."""
        taken = {key: value for key, value in like.parent.items() if key not in ("name", "look")} | {"number": 0}
        look = like.parent.get("look", like.parent_id)
        if like.id not in like.ids["looks"] and isinstance(look, str) and look in like.ids["looks"]:
            taken["look"] = look
        return taken | like.table


@frozen
class CardChanges:
    name: Words | None = None
    hd: HitDice | None = None
    ac: ArmourClass | None = None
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
