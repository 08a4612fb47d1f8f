"""Which traits lie on a game, a hero or a thing, and so which perks count for whom."""

from collections.abc import Iterator
from typing import NamedTuple

from engine import ROOT, Entity, Text, World
from engine.ecs.derived import derived
from game.rules.builds.components import Beast, Boons, Properties, Quirky, Stakes, Weary
from game.rules.builds.content import WEARY, Boon, Curse, Property, Quirk, State, Trait, Wrath
from game.rules.builds.perks.content import Perk, Power
from game.rules.castle.content import Adventure
from game.rules.core.naming import name_of
from game.rules.field.board.squares import has_field_battles
from game.rules.heroes.components import Party
from game.rules.items.components import Gear, Item
from game.rules.land.components import Seals
from game.rules.wild.components import Deal
from game.rules.wild.content import Ring

Traits = list[tuple[str, Trait]]


class Held(NamedTuple):
    """A perk in play. Its `key` is its own among all, and `name` is what the odds and the log call it.

    The `holder` is a hero, or the root for what lies on the whole game. A find's perk has the id of its `goods`.
    """

    perk: Perk
    key: str
    name: Text
    holder: Entity
    trait: str
    goods: str | None = None


Powers = dict[type, list[tuple[Held, Power]]]


def has_boons(world: World) -> bool:
    stakes = world.find(ROOT, Stakes)
    return stakes is not None and stakes.has_boons


def is_playable(world: World, trait: Trait) -> bool:
    return has_field_battles(world) or not trait.needs_the_field


def level_of_seal(world: World, site: str) -> int:
    """Return the level of a site's ring, or where it has none, the lowest that the site is for."""
    ring = deal.ring_of(site) if (deal := world.content.dealt(Deal)) else None
    return world.content[Ring][ring].level if ring else world.content[Adventure][site].levels[0]


def burdens_of(world: World) -> Traits:
    """Return the wrath and the curses that lie on this game."""
    if not (stakes := world.find(ROOT, Stakes)):
        return []
    level = max((level_of_seal(world, site) for site in world.the(Seals).taken), default=-1)
    wraths = [(name, one) for name, one in world.content[Wrath].items() if stakes.has_boons and one.level <= level]
    curses = [(name, one) for name, one in world.content[Curse].items() if one.number <= stakes.curse]
    return [*sorted(wraths, key=lambda pair: pair[1].level)[-1:], *sorted(curses, key=lambda pair: pair[1].number)]


def traits_of(world: World, hero: Entity) -> Traits:
    """Return a hero's quirk, boons and states."""
    content, quirky = world.content, world.find(hero, Quirky)
    quirks: Traits = [(quirky.quirk, content[Quirk][quirky.quirk])] if quirky else []
    boons = [(name, content[Boon][name]) for name in (world.find(hero, Boons) or Boons()).boons]
    return [*quirks, *boons, *([(WEARY, content[State][WEARY])] if world.has(hero, Weary) else [])]


def properties_of(world: World, item: Entity) -> list[tuple[str, Property]]:
    found = world.find(item, Properties)
    return [(name, world.content[Property][name]) for name in found.properties] if found else []


@derived
def all_perks(world: World) -> list[Held]:
    """Return each perk in play once. Those of the fallen count until they are buried."""
    held = [one for name, trait in burdens_of(world) for one in _held(name, trait, ROOT, ROOT, Text(trait.name))]
    for hero in world.the(Party).heroes:
        held += (
            one for name, trait in traits_of(world, hero) for one in _held(name, trait, hero, hero, Text(trait.name))
        )
        for item in world.get(hero, Gear).worn:
            for name, found in properties_of(world, item):
                own = _held(name, found, hero, item, name_of(world, item))
                held += (one._replace(goods=world.get(item, Item).kind) for one in own)
    return held


def _held(name: str, trait: Trait, holder: Entity, source: Entity, shown: Text) -> Iterator[Held]:
    for number, perk in enumerate(trait.perks):
        yield Held(perk, f"{trait.sort}:{name}:{number}@{source}", shown, holder, f"{trait.sort}:{name}")


@derived
def perks_for(world: World, fighter: Entity | None) -> list[Held]:
    """Return the perks that count for a hero or an ally, or with None, all of them."""
    if fighter is None:
        return all_perks(world)
    whose = "party" if fighter in world.the(Party).heroes else "beasts" if world.has(fighter, Beast) else None
    return [
        held
        for held in all_perks(world)
        if held.holder == ROOT or held.perk.whose == whose or (held.holder, held.perk.whose) == (fighter, "own")
    ]


@derived
def powers_for(world: World, fighter: Entity | None) -> Powers:
    """Return the standing powers of `perks_for`, by their class."""
    powers: Powers = {}
    for held in perks_for(world, fighter):
        for power in () if held.perk.on else held.perk.powers:
            powers.setdefault(type(power), []).append((held, power))
    return powers
