"""What spells, bottles and magic things can do. Each is a reusable behaviour with its numbers in the data."""

from typing import Literal

from engine.packs.content import Behaviour, behaviour
from engine.values.frozen import frozen
from game.rules.core.units import Amount, CardId, Fate, Harm, Headcount, ItemId, Need, Quality, Rp, RpRange

Share = tuple[Amount, Headcount]
"""A fraction of a card's XP: [2, 3] is two thirds."""


class Effect(Behaviour):
    """The base of what spells and items do. A system `@answers` it with the aims at which it would do something now."""


@behaviour
@frozen
class Light(Effect):
    light: Literal["room"]


@behaviour
@frozen
class Escape(Effect):
    """The party escapes. With `fails_one_in`, it fails on a 1 of a die of that many sides."""

    escape: Literal["party"]
    fails_one_in: Literal[3, 6] | None = None


@behaviour
@frozen
class Recall(Effect):
    recall: Literal["routed"]


@behaviour
@frozen
class StrikeFirst(Effect):
    strike_first: Literal["party"]


@behaviour
@frozen
class Unlock(Effect):
    unlock: Literal["anything"]


@behaviour
@frozen
class Ward(Effect):
    """Saves its owner from these harms by itself. It is never cast or used."""

    ward: tuple[Harm, ...]


@behaviour
@frozen
class Boost(Effect):
    """Raises a quality for a battle."""

    boost: Quality
    by: int


@behaviour
@frozen
class Alter(Effect):
    """Changes a quality for good."""

    alter: Quality
    by: int


@behaviour
@frozen
class Identify(Effect):
    identify: Literal["bottle"]


@behaviour
@frozen
class Advise(Effect):
    """Lets the party put questions to the game master for as long as it has this. It is never used."""

    advise: Literal["party"]


@behaviour
@frozen
class Heal(Effect):
    """Restores RP. `with` is a second item that is spent too."""

    heal: RpRange | Literal["full"]
    with_: ItemId | None = None


@behaviour
@frozen
class Invigorate(Effect):
    """Heals, and raises the maximum to fit, once for each time the spell was learned."""

    invigorate: Rp


@behaviour
@frozen
class Poison(Effect):
    poison: Rp | Literal["deadly"]


@behaviour
@frozen
class Enlighten(Effect):
    enlighten: Literal["next_level"]


@behaviour
@frozen
class Gold(Effect):
    gold: Amount


@behaviour
@frozen
class Conjure(Effect):
    """Makes an item. Each owner has one, and it never leaves them."""

    conjure: ItemId


@behaviour
@frozen
class Hide(Effect):
    hide: Literal["battle"]


@behaviour
@frozen
class Phantoms(Effect):
    phantoms: Headcount


@behaviour
@frozen
class Weaken(Effect):
    weaken: Amount


@behaviour
@frozen
class Web(Effect):
    web: Share


@behaviour
@frozen
class Blind(Effect):
    blind: Amount
    share: Share


@behaviour
@frozen
class Destroy(Effect):
    destroy: Share


@behaviour
@frozen
class Banish(Effect):
    banish: Literal["any"]


@behaviour
@frozen
class DriveOff(Effect):
    """One hazard of this kind leaves, with no roll."""

    drive_off: str


@behaviour
@frozen
class Impale(Effect):
    impale: tuple[CardId, ...]
    need: Need


@behaviour
@frozen
class Foresee(Effect):
    foresee: Literal["hazards"]


@behaviour
@frozen
class Revive(Effect):
    revive: Fate
