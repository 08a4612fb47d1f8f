"""What this game's scenes can say, beside the engine's own verbs.

A verb that concerns one hero takes the scene's actor, or the leader if nobody has been picked.
A branch that is left out reads on with the next verb.
"""

from dataclasses import dataclass, field
from typing import Literal

from engine.packs.content import Words, behaviour
from engine.scenes import PassageId, Verb
from game.content.changes import CardChanges
from game.content.terms import (
    AdventureId,
    Amount,
    CardId,
    Face,
    Harm,
    Headcount,
    ItemId,
    Need,
    Quality,
    RpRange,
    ShopId,
    SpellId,
    TileId,
)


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
class Roll(Verb):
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
class Fight(Verb):
    """A battle with new hazards, or with `"them"`: the band whose scene this is.

    `routed` is for when none of them was killed and falls back on `won`. Flight ends the scene, after `fled`;
    the hazards stay, and beating them later leads to `won`. With `captured`, their blows do not kill.
    With `doubles` there is one for each living hero, with that hero's RP, AC and blow.
    """

    fight: dict[CardId, Headcount] | Literal["them"]
    as_: dict[CardId, CardChanges] = field(default_factory=dict)
    doubles: bool = False
    surprised: bool = False
    won: PassageId | None = None
    routed: PassageId | None = None
    fled: PassageId | None = None
    captured: PassageId | None = None


@behaviour
@dataclass(frozen=True, slots=True)
class Meet(Verb):
    """Like `fight`, but their aggression is rolled, unless given, and may allow `peace`."""

    meet: dict[CardId, Headcount] | Literal["them"]
    as_: dict[CardId, CardChanges] = field(default_factory=dict)
    aggression: Face | None = None
    peace: PassageId | None = None
    won: PassageId | None = None
    routed: PassageId | None = None
    fled: PassageId | None = None
    captured: PassageId | None = None


@behaviour
@dataclass(frozen=True, slots=True)
class Temper(Verb):
    """Sets the aggression of bands in this castle, by id or as `them`."""

    temper: dict[str, Face]


@behaviour
@dataclass(frozen=True, slots=True)
class Remove(Verb):
    """Takes a band, chest or thing off the plan, by id or as `them`."""

    remove: str


@behaviour
@dataclass(frozen=True, slots=True)
class Open(Verb):
    """Opens the door between two rooms of this castle, even a secret or barred one."""

    open: tuple[str, str]


@behaviour
@dataclass(frozen=True, slots=True)
class Move(Verb):
    """Puts the party in a room of this castle, or sends it `back` the way it came."""

    move: str


@behaviour
@dataclass(frozen=True, slots=True)
class Days(Verb):
    """So many nights pass, without rest or encounters."""

    days: Headcount


@behaviour
@dataclass(frozen=True, slots=True)
class Bar(Verb):
    """Bars the door between two rooms of this castle, until a scene opens it."""

    bar: tuple[str, str]


@behaviour
@dataclass(frozen=True, slots=True)
class Reground(Verb):
    """Changes the ground of rooms of this castle, as a flood does."""

    ground: dict[str, TileId]


@behaviour
@dataclass(frozen=True, slots=True)
class Lighten(Verb):
    light: tuple[str, ...]


@behaviour
@dataclass(frozen=True, slots=True)
class Darken(Verb):
    darken: tuple[str, ...]


@behaviour
@dataclass(frozen=True, slots=True)
class Noise(Verb):
    """Wakes the sleepers within so many steps."""

    noise: Headcount


@behaviour
@dataclass(frozen=True, slots=True)
class Hours(Verb):
    """So many of the day's moves pass. When none is left it is night, and three more bring the morning."""

    hours: Headcount


@behaviour
@dataclass(frozen=True, slots=True)
class WaitFor(Verb):
    wait: Literal["night", "morning"]


@behaviour
@dataclass(frozen=True, slots=True)
class Later(Verb):
    """Plays a passage on a morning on the road, once so many days have passed."""

    later: PassageId
    in_days: Headcount = 1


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
class Join(Verb):
    companion: CardId
    as_: dict[CardId, CardChanges] = field(default_factory=dict)


@behaviour
@dataclass(frozen=True, slots=True)
class Dismiss(Verb):
    dismiss: CardId


@behaviour
@dataclass(frozen=True, slots=True)
class Impound(Verb):
    gear: Literal["taken", "returned"]


@behaviour
@dataclass(frozen=True, slots=True)
class Taste(Verb):
    """The actor drinks such a bottle on the spot."""

    drink: ItemId


@behaviour
@dataclass(frozen=True, slots=True)
class Shop(Verb):
    shop: ShopId


@behaviour
@dataclass(frozen=True, slots=True)
class Service(Verb):
    """A night at an `inn`, a `temple` for the fallen, or `recruits`. Bars its choice when it is of no use."""

    service: Literal["inn", "temple", "recruits"]


@behaviour
@dataclass(frozen=True, slots=True)
class Gamble(Verb):
    """Against `rivals` who each have a `purse`, which never refills. The dice game has one rival."""

    gamble: Literal["dice", "cards"]
    purse: Amount
    rivals: Literal[1, 2, 3, 4, 5] = 1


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
