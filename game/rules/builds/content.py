"""Traits: quirks, boons, properties of finds, and what weighs on a party. Also the looks of bottles."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from engine.packs.content import Ref, Words, behaviour, collection
from engine.scenes.verbs import Condition, SimpleVerb
from engine.values.frozen import frozen
from game.rules.builds.perks.content import Perk
from game.rules.core.units import Amount, ClassId, Headcount, Mistakes
from game.rules.items.content import Slot

QuirkId = Annotated[str, Ref("quirks")]
BoonId = Annotated[str, Ref("boons")]
PropertyId = Annotated[str, Ref("properties")]
CurseId = Annotated[str, Ref("curses")]
WEARY = "weary"


@dataclass(frozen=True, slots=True, kw_only=True)
class Trait:
    """Something with a name that changes the rules by its `perks`. Its icon is `SORT_ID`, such as `boon_ransom`."""

    name: Words
    about: Words
    perks: tuple[Perk, ...] = ()
    sort: ClassVar[str]

    @property
    def needs_the_field(self) -> bool:
        """Whether it is left out of a game whose battles are fought with cards."""
        return any(perk.needs_the_field for perk in self.perks)

    def mistakes(self) -> Mistakes:
        for number, perk in enumerate(self.perks):
            yield from ((("perks", number, *path), message) for path, message in perk.mistakes())


@collection("quirks")
@dataclass(frozen=True, slots=True, kw_only=True)
class Quirk(Trait):
    """What a candidate is like. It has a good side and a bad one."""

    sort: ClassVar[str] = "quirk"


@collection("boon_themes")
@frozen
class BoonTheme:
    """Boons that go together. A `party` with most of them is called so; one with many has a `streak` of them."""

    name: Words
    party: Words
    streak: Words


@collection("boons")
@dataclass(frozen=True, slots=True, kw_only=True)
class Boon(Trait):
    """It is offered `after` the party has so many of its theme, and `never` to heroes of those classes."""

    theme: Annotated[str, Ref("boon_themes")]
    after: Amount = 0
    never: tuple[ClassId, ...] = ()
    sort: ClassVar[str] = "boon"

    @property
    def is_personal(self) -> bool:
        """Whether it matters who has it."""
        return any(perk.is_personal for perk in self.perks)


@collection("properties")
@dataclass(frozen=True, slots=True, kw_only=True)
class Property(Trait):
    """What a find of these `sorts` does while it is in use."""

    sorts: tuple[Slot, ...]
    is_curse: bool = False
    sort: ClassVar[str] = "property"


@collection("curses")
@dataclass(frozen=True, slots=True, kw_only=True)
class Curse(Trait):
    """It lies on every game whose option `curse` is its `number` or more."""

    number: Headcount
    sort: ClassVar[str] = "curse"


@collection("wraths")
@dataclass(frozen=True, slots=True, kw_only=True)
class Wrath(Trait):
    """In a game with boons, it comes with a seal of this `level` or more, and stays until a worse one comes."""

    level: Amount
    sort: ClassVar[str] = "wrath"


@collection("states")
@dataclass(frozen=True, slots=True, kw_only=True)
class State(Trait):
    """What a hero is for a while."""

    sort: ClassVar[str] = "state"
    needed: ClassVar[tuple[str, ...]] = (WEARY,)


@collection("draughts")
@frozen
class Draught:
    """The bottle of this id has the colour of its `family` and the smell of its `grade`."""

    family: str
    grade: str


@collection("bottle_colours")
@frozen
class BottleColour:
    """`name` is that of a bottle of this colour, whose icon is `bottle_ID`."""

    name: Words


@collection("bottle_smells")
@frozen
class BottleSmell:
    name: Words


@behaviour
@frozen
class HasQuirk(Condition):
    """A living hero has this quirk."""

    quirk: QuirkId


@behaviour
@frozen
class IsCursed(Condition):
    cursed: CurseId


@behaviour
@frozen
class PickByQuirk(SimpleVerb):
    """Makes the hero with this quirk the actor."""

    pick_quirk: QuirkId
