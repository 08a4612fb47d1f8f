"""The verbs by which a scene picks heroes, rolls, rewards, harms, keeps the journal and ends the game."""

from typing import Annotated, Literal

from engine.packs.content import Ref, Words, behaviour
from engine.scenes.verbs import Flow, PassageId, SimpleVerb, Verb
from engine.values.frozen import frozen
from game.rules.core.units import HERE, AdventureId, Amount, Harm, Headcount, ItemId, Need, Quality, RpRange, SpellId


@behaviour
@frozen
class Coins(SimpleVerb):
    """Shares coins among the living. Below zero, takes up to that many."""

    coins: int


@behaviour
@frozen
class Pay(Verb):
    """Takes so many coins. Bars its choice unless the party has that much real money."""

    pay: Amount

    def scene_flow(self) -> Flow:
        return Flow(may_bar=True)


@behaviour
@frozen
class Xp(SimpleVerb):
    """Gives XP to every living hero. Below zero, takes XP but no level."""

    xp: int


@behaviour
@frozen
class Give(Verb):
    """Gives an item, or a list of them. A bottle may come already `named`, rightly or wrongly."""

    give: ItemId | tuple[ItemId, ...]
    named: ItemId | None = None

    @property
    def kinds(self) -> tuple[str, ...]:
        return (self.give,) if isinstance(self.give, str) else self.give

    def scene_flow(self) -> Flow:
        return Flow(gives=self.kinds)


@behaviour
@frozen
class Bottles(SimpleVerb):
    """Gives so many unnamed bottles, picked by the seed."""

    bottles: Headcount


@behaviour
@frozen
class Take(Verb):
    """Takes an item away. Bars its choice unless somebody has it."""

    take: ItemId

    def scene_flow(self) -> Flow:
        return Flow(may_bar=True)


@behaviour
@frozen
class Spend(Verb):
    """Spends a use of a spell and makes its caster the actor. Bars its choice unless somebody can."""

    spend: SpellId

    def scene_flow(self) -> Flow:
        return Flow(may_bar=True)


@behaviour
@frozen
class Hurt(SimpleVerb):
    hurt: RpRange


@behaviour
@frozen
class Mend(SimpleVerb):
    mend: RpRange


@behaviour
@frozen
class Qualities(SimpleVerb):
    qualities: dict[Quality, int]


@behaviour
@frozen
class Pick(SimpleVerb):
    """Makes a hero the actor: `leader`, `lot`, `player` (who is asked), the best at a quality, or one of a class."""

    pick: str


@behaviour
@frozen
class Each(Verb):
    """Plays a passage for each living hero, as its actor, and then reads on."""

    each: PassageId

    def scene_flow(self) -> Flow:
        return Flow(calls=[self.each])


@behaviour
@frozen
class RollVerb(Verb):
    """Makes a main roll. With a `quality` and no actor yet, the hero who is best at it rolls and becomes the actor."""

    roll: Need
    quality: Quality | None = None
    success: PassageId | None = None
    failure: PassageId | None = None

    def scene_flow(self) -> Flow:
        return Flow(jumps=[self.success, self.failure], falls_through=not (self.success and self.failure))


@behaviour
@frozen
class Luck(Verb):
    """Makes a luck roll. With a `harm`, wards save and a failure costs what that harm does."""

    luck: Need
    harm: Harm | None = None
    success: PassageId | None = None
    failure: PassageId | None = None

    def scene_flow(self) -> Flow:
        return Flow(jumps=[self.success, self.failure], falls_through=not (self.success and self.failure))


@behaviour
@frozen
class Quest(SimpleVerb):
    quest: str
    entry: Words


@behaviour
@frozen
class Settled(SimpleVerb):
    """Crosses a quest out."""

    settled: str


@behaviour
@frozen
class Rumour(Verb):
    """Writes in the journal. One that is `of` a castle on this land is news once, and only until the party goes in."""

    rumour: Words
    of: AdventureId | None = None

    @property
    def flag(self) -> str:
        """The flag that the first rumour of its castle raises."""
        return f"rumour.{self.of}"

    def scene_flow(self) -> Flow:
        return Flow(sets=[self.flag], reads=[self.flag]) if self.of else Flow()


@behaviour
@frozen
class Taste(SimpleVerb):
    """The actor drinks such a bottle on the spot."""

    drink: ItemId


@behaviour
@frozen
class Seal(SimpleVerb):
    """The party takes the seal of this adventure, or of the one that is `here`, and its XP, unless it already has."""

    seal: Annotated[str, Ref("adventures", also=(HERE,))]


@behaviour
@frozen
class Epilogues(SimpleVerb):
    """Plays the epilogue of each adventure that the party entered, and then reads on."""

    epilogues: Literal["all"]


@behaviour
@frozen
class End(Verb):
    end: Literal["won", "lost"]

    def scene_flow(self) -> Flow:
        return Flow(falls_through=False, may_end=True)
