"""Hazard cards."""

from dataclasses import dataclass
from typing import Annotated

from engine.packs.content import Within, Words, collection
from game.content.abilities import Ability
from game.content.terms import Amount, Face, Harm, Headcount, ItemId, LookId, Need, RpRange

PROOF_AC = -3


@dataclass(frozen=True, slots=True)
class Attack:
    damage: RpRange


@dataclass(frozen=True, slots=True)
class Special:
    """After a hit, a main roll at `trigger` or more calls for a luck roll at `luck`, at most `times` a battle."""

    harm: Harm
    trigger: Need
    luck: Need
    times: Headcount | None = None
    whole_party: bool = False


@collection("hazards")
@dataclass(frozen=True, slots=True)
class Card:
    """With no `morale` it never flees («Ам»); with no `flight` numbers there is no escaping it.

    It is drawn by its own id, unless it names another `look`.
    """

    number: Amount
    name: Words
    about: Words
    voice: Words
    hd: Annotated[int, Within(1, 100)]
    ac: Annotated[int, Within(PROOF_AC, 12)]
    xp: Amount
    attacks: tuple[Attack, ...]
    specials: tuple[Special, ...] = ()
    morale: Need | None = None
    flight: tuple[Face, ...] = ()
    kinds: tuple[str, ...] = ()
    drops: tuple[ItemId, ...] = ()
    abilities: tuple[Ability, ...] = ()
    look: LookId | None = None
