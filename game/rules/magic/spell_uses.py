"""The spells that a hero knows, and the uses left of them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from engine import Entity, World
from game.rules.magic.components import KnownSpell, Spellbook
from game.rules.magic.content import Spell
from game.rules.magic.effects import Effect

E = TypeVar("E", bound=Effect)


def known_spell(world: World, hero: Entity, spell: str) -> KnownSpell | None:
    return next((known for known in world.get(hero, Spellbook).spells if known.spell == spell), None)


def uses_left(world: World, known: KnownSpell) -> int | None:
    uses = world.content[Spell][known.spell].uses
    return None if uses is None else uses * known.picks - known.spent


def castable(world: World, hero: Entity) -> list[str]:
    spellbook = world.find(hero, Spellbook)
    return [known.spell for known in spellbook.spells if uses_left(world, known) != 0] if spellbook else []


def castable_effects(world: World, hero: Entity, kind: type[E]) -> Iterator[tuple[str, E]]:
    for spell in castable(world, hero):
        yield from ((spell, effect) for effect in world.content[Spell][spell].effect if isinstance(effect, kind))


def learn(world: World, hero: Entity, spell: str) -> None:
    """Teach a hero a spell. Picking a known one adds its uses."""
    if known := known_spell(world, hero, spell):
        update_known_spell(world, hero, replace(known, picks=known.picks + 1))
    else:
        world.set(hero, Spellbook((*world.get(hero, Spellbook).spells, KnownSpell(spell))))


def spend_use(world: World, hero: Entity, spell: str) -> None:
    if (known := known_spell(world, hero, spell)) and uses_left(world, known):
        update_known_spell(world, hero, replace(known, spent=known.spent + 1))


def restore_uses(world: World, hero: Entity) -> None:
    for known in world.get(hero, Spellbook).spells:
        if world.content[Spell][known.spell].comes_back:
            update_known_spell(world, hero, replace(known, spent=0))


def update_known_spell(world: World, hero: Entity, changed: KnownSpell) -> None:
    spells = world.get(hero, Spellbook).spells
    world.set(hero, Spellbook(tuple(changed if known.spell == changed.spell else known for known in spells)))
