"""Hazard cards."""

from dataclasses import dataclass
from typing import Annotated

from engine.packs.content import Behaviour, Within, Words, behaviour, collection
from game.content.terms import Amount, Face, Harm, Headcount, ItemId, Mistakes, Need, Rp, RpRange, backward_ranges

PROOF_AC = -3


class Ability(Behaviour):
    """Something that sets a card apart. Systems look for it by class, never for the card."""


@behaviour
@dataclass(frozen=True, slots=True)
class HitsAt(Ability):
    """It hits at this number whatever the armour class."""

    hits_at: Need


@behaviour
@dataclass(frozen=True, slots=True)
class HurtBy(Ability):
    """Weapons with these ids or tags deal it this much more."""

    hurt_by: dict[str, Rp]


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
    """With no `morale` it never flees («Ам»); with no `flight` numbers there is no escaping it."""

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

    def mistakes(self) -> Mistakes:
        for attack in self.attacks:
            yield from backward_ranges(attacks=attack.damage)
