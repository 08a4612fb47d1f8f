"""What this game's scenes can ask about, beside the engine's flags and counters."""

from dataclasses import dataclass
from typing import Literal

from engine.packs.content import behaviour
from engine.scenes.verbs import Condition
from game.rules.core.units import Amount, CardId, ClassId, ItemId, OptionId, SpellId


@behaviour
@dataclass(frozen=True, slots=True)
class HasClass(Condition):
    class_: ClassId


@behaviour
@dataclass(frozen=True, slots=True)
class Has(Condition):
    has: ItemId


@behaviour
@dataclass(frozen=True, slots=True)
class Knows(Condition):
    """A living hero has a use of this spell left."""

    knows: SpellId


@behaviour
@dataclass(frozen=True, slots=True)
class HasCoins(Condition):
    coins: Amount


@behaviour
@dataclass(frozen=True, slots=True)
class HasSeals(Condition):
    seals: Amount | Literal["enough", "all"]


@behaviour
@dataclass(frozen=True, slots=True)
class HasLosses(Condition):
    """At least so many heroes lie fallen or have been buried."""

    losses: Amount


@behaviour
@dataclass(frozen=True, slots=True)
class FromDay(Condition):
    day: Amount


@behaviour
@dataclass(frozen=True, slots=True)
class Present(Condition):
    """This band, chest or thing is still on this castle's plan."""

    present: str


@behaviour
@dataclass(frozen=True, slots=True)
class IsNight(Condition):
    night: bool


@behaviour
@dataclass(frozen=True, slots=True)
class HasXp(Condition):
    """The living heroes have this much XP on average."""

    xp: Amount


@behaviour
@dataclass(frozen=True, slots=True)
class IsWith(Condition):
    """This companion is with the party."""

    with_: CardId


@behaviour
@dataclass(frozen=True, slots=True)
class HasOptions(Condition):
    """Each of these options has this value."""

    option: dict[OptionId, str]
