"""Heroes, and what they carry."""

from dataclasses import dataclass

from engine import Entity, component
from game.content.terms import ClassId, Fate, ItemId, SpellId


@component("base.Party")
@dataclass(frozen=True, slots=True)
class Party:
    """On the root. The fallen stay among `heroes` until they are buried."""

    heroes: tuple[Entity, ...] = ()
    leader: Entity | None = None
    buried: int = 0


@component("base.Candidates")
@dataclass(frozen=True, slots=True)
class Candidates:
    """On the root: the numbers of the seed's candidates who have not yet joined."""

    left: tuple[int, ...]


@component("base.Hero")
@dataclass(frozen=True, slots=True)
class Hero:
    """`name` is as the player typed it, or else the id of a name that the book has in each language."""

    hero_class: ClassId
    name: str
    is_typed: bool = False


@component("base.Seat")
@dataclass(frozen=True, slots=True)
class Seat:
    """Who decides for this hero."""

    name: str


@component("base.Scores")
@dataclass(frozen=True, slots=True)
class Scores:
    strength: int
    dexterity: int
    wisdom: int
    constitution: int
    bravery: int


@component("base.Experience")
@dataclass(frozen=True, slots=True)
class Experience:
    xp: int = 0
    level: int = 0


@component("base.RiskPoints")
@dataclass(frozen=True, slots=True)
class RiskPoints:
    """Of a hero or a hazard, in halves. Change them with `wound` and `heal`."""

    now: int
    most: int


@component("base.Fallen")
@dataclass(frozen=True, slots=True)
class Fallen:
    fate: Fate


@dataclass(frozen=True, slots=True)
class KnownSpell:
    """Each of its `picks` gives the spell's uses, and lets a formula raise a maximum once."""

    spell: SpellId
    picks: int = 1
    spent: int = 0
    raises_spent: int = 0


@component("base.Spellbook")
@dataclass(frozen=True, slots=True)
class Spellbook:
    spells: tuple[KnownSpell, ...] = ()


@component("base.Purse")
@dataclass(frozen=True, slots=True)
class Purse:
    coins: int = 0
    conjured: int = 0


@component("base.Pack")
@dataclass(frozen=True, slots=True)
class Pack:
    items: tuple[Entity, ...] = ()


@component("base.Gear")
@dataclass(frozen=True, slots=True)
class Gear:
    """The items of the pack that are worn or wielded, at most one of each sort."""

    worn: tuple[Entity, ...] = ()


@component("base.Item")
@dataclass(frozen=True, slots=True)
class Item:
    """What was bought with conjured coins cannot be sold."""

    kind: ItemId
    count: int = 1
    conjured: bool = False


@component("base.Unnamed")
@dataclass(frozen=True, slots=True)
class Unnamed:
    """A bottle that the players cannot see into. `said` is what it was named, which may be a lie."""

    number: int
    said: ItemId | None = None


@component("base.UsedOn")
@dataclass(frozen=True, slots=True)
class UsedOn:
    day: int


@component("base.Luggage")
@dataclass(frozen=True, slots=True)
class Luggage:
    """Shut chests: on the root while carried, or on the place where they were left."""

    chests: tuple[Entity, ...] = ()


@component("base.Stock")
@dataclass(frozen=True, slots=True)
class Stock:
    """What one shop has left of the things that run out."""

    left: tuple[tuple[ItemId, int], ...]


@component("base.Gamblers")
@dataclass(frozen=True, slots=True)
class Gamblers:
    purses: tuple[int, ...]
