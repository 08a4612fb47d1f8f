"""What spells, bottles and magic things can do. Each is a reusable behaviour with its numbers in the data."""

from dataclasses import dataclass
from typing import Literal

from engine.packs.content import Behaviour, behaviour
from game.rules.core.units import Amount, CardId, Fate, Harm, Headcount, ItemId, Need, Quality, Rp, RpRange

Share = tuple[Amount, Headcount]
"""A fraction of a card's XP: [2, 3] is two thirds."""


class Effect(Behaviour):
    """The base of what spells and items do. A system `@answers` it with the aims at which it would do something now."""


@behaviour
@dataclass(frozen=True, slots=True)
class Light(Effect):
    light: Literal["room"]


@behaviour
@dataclass(frozen=True, slots=True)
class Escape(Effect):
    """The party escapes. With `fails_one_in`, it fails on a 1 of a die of that many sides."""

    escape: Literal["party"]
    fails_one_in: Literal[3, 6] | None = None


@behaviour
@dataclass(frozen=True, slots=True)
class Recall(Effect):
    recall: Literal["routed"]


@behaviour
@dataclass(frozen=True, slots=True)
class StrikeFirst(Effect):
    strike_first: Literal["party"]


@behaviour
@dataclass(frozen=True, slots=True)
class Unlock(Effect):
    unlock: Literal["anything"]


@behaviour
@dataclass(frozen=True, slots=True)
class Ward(Effect):
    """Saves its owner from these harms by itself. It is never cast or used."""

    ward: tuple[Harm, ...]


@behaviour
@dataclass(frozen=True, slots=True)
class Boost(Effect):
    """Raises a quality for a battle."""

    boost: Quality
    by: int


@behaviour
@dataclass(frozen=True, slots=True)
class Alter(Effect):
    """Changes a quality for good."""

    alter: Quality
    by: int


@behaviour
@dataclass(frozen=True, slots=True)
class Identify(Effect):
    identify: Literal["bottle"]


@behaviour
@dataclass(frozen=True, slots=True)
class Advise(Effect):
    """Lets the party put questions to the game master for as long as it has this. It is never used."""

    advise: Literal["party"]


@behaviour
@dataclass(frozen=True, slots=True)
class Heal(Effect):
    """Restores RP. `with` is a second item that is spent too."""

    heal: RpRange | Literal["full"]
    with_: ItemId | None = None


@behaviour
@dataclass(frozen=True, slots=True)
class Invigorate(Effect):
    """Heals, and raises the maximum to fit, once for each time the spell was learned."""

    invigorate: Rp


@behaviour
@dataclass(frozen=True, slots=True)
class Poison(Effect):
    poison: Rp | Literal["deadly"]


@behaviour
@dataclass(frozen=True, slots=True)
class Enlighten(Effect):
    enlighten: Literal["next_level"]


@behaviour
@dataclass(frozen=True, slots=True)
class Gold(Effect):
    gold: Amount


@behaviour
@dataclass(frozen=True, slots=True)
class Conjure(Effect):
    """Makes an item. Each owner has one, and it never leaves them."""

    conjure: ItemId


@behaviour
@dataclass(frozen=True, slots=True)
class Hide(Effect):
    hide: Literal["battle"]


@behaviour
@dataclass(frozen=True, slots=True)
class Phantoms(Effect):
    phantoms: Headcount


@behaviour
@dataclass(frozen=True, slots=True)
class Weaken(Effect):
    weaken: Amount


@behaviour
@dataclass(frozen=True, slots=True)
class Web(Effect):
    web: Share


@behaviour
@dataclass(frozen=True, slots=True)
class Blind(Effect):
    blind: Amount
    share: Share


@behaviour
@dataclass(frozen=True, slots=True)
class Destroy(Effect):
    destroy: Share


@behaviour
@dataclass(frozen=True, slots=True)
class Banish(Effect):
    banish: Literal["any"]


@behaviour
@dataclass(frozen=True, slots=True)
class DriveOff(Effect):
    """One hazard of this kind leaves, with no roll."""

    drive_off: str


@behaviour
@dataclass(frozen=True, slots=True)
class Impale(Effect):
    impale: tuple[CardId, ...]
    need: Need


@behaviour
@dataclass(frozen=True, slots=True)
class Foresee(Effect):
    foresee: Literal["hazards"]


@behaviour
@dataclass(frozen=True, slots=True)
class Revive(Effect):
    revive: Fate
