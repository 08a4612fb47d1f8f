"""What each hero may try only once a day: a chest, a secret door, or buying XP."""

from engine import Entity, World
from game.rules.castle.components import Tried
from game.rules.land.components import Calendar


def has_tried_today(world: World, hero: Entity, thing: Entity) -> bool:
    return hero in _tried_today(world, thing)


def use_todays_try(world: World, hero: Entity, thing: Entity) -> None:
    world.set(thing, Tried(world.the(Calendar).day, (*_tried_today(world, thing), hero)))


def _tried_today(world: World, thing: Entity) -> tuple[Entity, ...]:
    tried = world.find(thing, Tried)
    return tried.heroes if tried and tried.day == world.the(Calendar).day else ()
