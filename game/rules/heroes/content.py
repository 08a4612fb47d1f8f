"""Classes, and heroes that are written rather than rolled."""

import itertools
from dataclasses import field
from typing import Annotated, ClassVar

from engine.packs.content import Content, Within, Words, collection
from engine.texts.messages import tr
from engine.values.frozen import frozen
from game.rules.core.units import (
    Amount,
    CardId,
    ClassId,
    Harm,
    Headcount,
    ItemId,
    Mistakes,
    Quality,
    Rp,
    RpRange,
    Score,
    SpellId,
    TacticId,
)
from game.rules.items.content import WORN_SORTS, Goods, Slot, clash
from game.rules.magic.content import SpellLevel

MOST_HEROES = 5


@frozen
class Level:
    xp: Amount
    spell: SpellLevel | None = None


@collection("classes")
@frozen
class HeroClass:
    """A class. `only` and `never` list item ids or tags. `quality_bonus` is read off a die with that many sides."""

    name: Words
    about: Words
    main: tuple[Quality, ...]
    rp: RpRange
    levels: tuple[Level, ...]
    only: dict[Slot, tuple[str, ...]] = field(default_factory=dict)
    never: tuple[str, ...] = ()
    armour_surcharge: Amount = 0
    hit_bonus: int = 0
    damage_bonus: Rp = 0
    ac_bonus: int = 0
    luck_bonus: int = 0
    first_spell: SpellLevel | None = None
    turns: tuple[str, ...] = ()
    immune: dict[CardId, Harm] = field(default_factory=dict)
    quality_bonus: tuple[int, ...] = ()
    tactic: TacticId | None = None
    how_many: ClassVar[Within] = Within(1, 1000)

    def may_use(self, kind: str, goods: Goods) -> bool:
        names = {kind, *goods.tags}
        only = next((allowed for slot, allowed in self.only.items() if slot == goods.sort), None)
        return names.isdisjoint(self.never) and (only is None or not names.isdisjoint(only))


@frozen
class WrittenHero:
    """A ready hero. Qualities are final, and 10 where not given. `items` are in use; `supplies` come by the count."""

    class_: ClassId
    name: Words | None = None
    level: Annotated[int, Within(0, 12)] = 0
    rp: Rp | None = None
    qualities: dict[Quality, Score] = field(default_factory=dict)
    items: tuple[ItemId, ...] = ()
    supplies: dict[ItemId, Headcount] = field(default_factory=dict)
    spells: tuple[SpellId, ...] = ()
    coins: Amount = 0

    def mistakes(self, content: Content) -> Mistakes:
        if self.rp == 0:
            yield ("rp",), tr("a hero needs at least 0.5 RP")
        gear = {kind: goods for kind in self.items if (goods := content[Goods][kind]).sort in WORN_SORTS}
        for kind, goods in gear.items():
            if not content[HeroClass][self.class_].may_use(kind, goods):
                yield ("items",), tr("the class {} may not use {}", self.class_, kind)
        for first, second in itertools.combinations(gear, 2):
            if clash(gear[first], gear[second]):
                yield ("items",), tr("{} and {} cannot be used together", first, second)


@collection("parties")
@frozen
class WrittenParty:
    heroes: tuple[WrittenHero, ...]

    def mistakes(self) -> Mistakes:
        if not 1 <= len(self.heroes) <= MOST_HEROES:
            yield ("heroes",), tr("a party has 1 to {} heroes", MOST_HEROES)


@collection("names")
@frozen
class GivenName:
    """What a rolled candidate is called until the player says otherwise."""

    name: Words
    how_many: ClassVar[Within] = Within(1, 10_000)


@collection("outfits")
@frozen
class Outfit:
    """What a hero of the class with this id buys when the party is outfitted with one key, and their first `spell`.

    Each of the `wants` is a list of choices, the humblest first, and a choice is the things that go together.
    """

    wants: tuple[tuple[tuple[ItemId, ...], ...], ...]
    spell: SpellId | None = None
