"""What this game's scenes can ask about, beside the engine's flags and counters."""

from typing import Literal

from engine.packs.content import behaviour
from engine.scenes.verbs import Condition
from engine.values.frozen import frozen
from game.rules.core.units import Amount, CardId, ClassId, ItemId, OptionId, SpellId


@behaviour
@frozen
class HasClass(Condition):
    class_: ClassId


@behaviour
@frozen
class Has(Condition):
    has: ItemId


@behaviour
@frozen
class Knows(Condition):
    """A living hero has a use of this spell left."""

    knows: SpellId


@behaviour
@frozen
class HasCoins(Condition):
    coins: Amount


@behaviour
@frozen
class HasSeals(Condition):
    seals: Amount | Literal["enough", "all"]


@behaviour
@frozen
class HasLosses(Condition):
    """At least so many heroes lie fallen or have been buried."""

    losses: Amount


@behaviour
@frozen
class FromDay(Condition):
    day: Amount


@behaviour
@frozen
class Present(Condition):
    """This band, chest or thing is still on this castle's plan."""

    present: str


@behaviour
@frozen
class IsNight(Condition):
    night: bool


@behaviour
@frozen
class HasXp(Condition):
    """The living heroes have this much XP on average."""

    xp: Amount


@behaviour
@frozen
class IsWith(Condition):
    """This companion is with the party."""

    with_: CardId


@behaviour
@frozen
class HasOptions(Condition):
    """Each of these options has this value."""

    option: dict[OptionId, str]


@behaviour
@frozen
class AtMost(Condition):
    """The whole game so far has had no more than so many of these. `spells` are those cast in battles."""

    at_most: dict[Literal["kills", "falls", "battles", "heroes", "classes", "spells", "inn_nights"], Amount]
