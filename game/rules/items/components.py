"""Coins, things and shops, and the prompts for trading and gambling."""

from dataclasses import dataclass
from typing import Literal

from engine import Entity, Prompt, component
from engine.values.frozen import frozen
from game.rules.core.components import Leisure
from game.rules.core.units import ItemId


@component("base.Purse")
@frozen
class Purse:
    coins: int = 0
    conjured: int = 0


@component("base.Pack")
@frozen
class Backpack:
    items: tuple[Entity, ...] = ()


@component("base.Gear")
@frozen
class Gear:
    """On a hero: the items of the backpack that are worn or wielded, at most one of each sort."""

    worn: tuple[Entity, ...] = ()


@component("base.Item")
@dataclass(frozen=True, slots=True)
class Item:
    """An item or a stack of them. What was bought with `conjured` coins cannot be sold."""

    kind: ItemId
    count: int = 1
    conjured: bool = False


@component("base.Unnamed")
@frozen
class Unnamed:
    """A bottle that the players cannot see into. `said` is what it was named, which may be a lie."""

    number: int
    said: ItemId | None = None


@component("base.UsedOn")
@frozen
class UsedOn:
    day: int


@component("base.Luggage")
@frozen
class Luggage:
    """Shut chests: on the root while carried, or on the place where they were left."""

    chests: tuple[Entity, ...] = ()


@component("base.Stock")
@frozen
class Stock:
    """What one shop has left of the things that run out."""

    left: tuple[tuple[ItemId, int], ...]


@component("base.Gamblers")
@frozen
class Gamblers:
    purses: tuple[int, ...]


@component("base.Shopping")
@frozen
class Shopping(Leisure):
    shop: str
    counter: Entity


@component("base.Gambling")
@frozen
class Gambling(Prompt):
    game: Literal["dice", "cards"]
    rivals: Entity


@component("base.Impounded")
@frozen
class Impounded:
    """On an item that has been taken from the party, and is in no backpack."""

    owner: Entity | None
    was_worn: bool
