"""The verbs by which a scene picks heroes, rolls, rewards, harms, keeps the journal and ends the game."""

from dataclasses import dataclass
from typing import Literal

from engine.packs.content import Words, behaviour
from engine.scenes.interpreter import PassageId, Verb
from game.rules.core.units import AdventureId, Amount, Harm, Headcount, ItemId, Need, Quality, RpRange, SpellId


@behaviour
@dataclass(frozen=True, slots=True)
class Coins(Verb):
    """Shared among the living. Below zero, takes up to that many."""

    coins: int


@behaviour
@dataclass(frozen=True, slots=True)
class Pay(Verb):
    """Bars its choice unless the party has that much real money."""

    pay: Amount


@behaviour
@dataclass(frozen=True, slots=True)
class Xp(Verb):
    """For every living hero. Below zero, takes XP but no level."""

    xp: int


@behaviour
@dataclass(frozen=True, slots=True)
class Give(Verb):
    """A bottle may come already `named`, rightly or wrongly."""

    give: ItemId | tuple[ItemId, ...]
    named: ItemId | None = None

    @property
    def kinds(self) -> tuple[str, ...]:
        return (self.give,) if isinstance(self.give, str) else self.give


@behaviour
@dataclass(frozen=True, slots=True)
class Bottles(Verb):
    """So many unnamed bottles, picked by the seed."""

    bottles: Headcount


@behaviour
@dataclass(frozen=True, slots=True)
class Take(Verb):
    """Bars its choice unless somebody has the item."""

    take: ItemId


@behaviour
@dataclass(frozen=True, slots=True)
class Spend(Verb):
    """Spends a use of a spell and makes its caster the actor. Bars its choice unless somebody can."""

    spend: SpellId


@behaviour
@dataclass(frozen=True, slots=True)
class Hurt(Verb):
    hurt: RpRange


@behaviour
@dataclass(frozen=True, slots=True)
class Mend(Verb):
    mend: RpRange


@behaviour
@dataclass(frozen=True, slots=True)
class Qualities(Verb):
    qualities: dict[Quality, int]


@behaviour
@dataclass(frozen=True, slots=True)
class Pick(Verb):
    """Makes a hero the actor: `leader`, `lot`, `player` (who is asked), the best at a quality, or one of a class."""

    pick: str


@behaviour
@dataclass(frozen=True, slots=True)
class Each(Verb):
    """Plays a passage for each living hero, as its actor, and then reads on."""

    each: PassageId


@behaviour
@dataclass(frozen=True, slots=True)
class RollVerb(Verb):
    """A main roll. With a `quality` and no actor yet, the hero who is best at it rolls and becomes the actor."""

    roll: Need
    quality: Quality | None = None
    success: PassageId | None = None
    failure: PassageId | None = None


@behaviour
@dataclass(frozen=True, slots=True)
class Luck(Verb):
    """A luck roll. With a `harm`, wards save and a failure costs what that harm does."""

    luck: Need
    harm: Harm | None = None
    success: PassageId | None = None
    failure: PassageId | None = None


@behaviour
@dataclass(frozen=True, slots=True)
class Quest(Verb):
    quest: str
    entry: Words


@behaviour
@dataclass(frozen=True, slots=True)
class Settled(Verb):
    """Crosses a quest out."""

    settled: str


@behaviour
@dataclass(frozen=True, slots=True)
class Rumour(Verb):
    rumour: Words


@behaviour
@dataclass(frozen=True, slots=True)
class Taste(Verb):
    """The actor drinks such a bottle on the spot."""

    drink: ItemId


@behaviour
@dataclass(frozen=True, slots=True)
class Seal(Verb):
    """The party takes this adventure's seal, and its XP, unless it already has."""

    seal: AdventureId


@behaviour
@dataclass(frozen=True, slots=True)
class Epilogues(Verb):
    """Plays the epilogue of each adventure that the party entered, and then reads on."""

    epilogues: Literal["all"]


@behaviour
@dataclass(frozen=True, slots=True)
class End(Verb):
    end: Literal["won", "lost"]
