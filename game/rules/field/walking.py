"""Carries out a walk, tile by tile, with all that happens on the way."""

from dataclasses import replace

from engine import Entity, World, text
from engine.grid.points import Point, steps_between
from game.rules.castle.events import Stepped
from game.rules.combat.blows.hit_and_damage import attack_with, hit_check
from game.rules.combat.components import Hazard
from game.rules.combat.events import HitCheck
from game.rules.combat.fighters import is_standing
from game.rules.core.naming import name_of
from game.rules.field.board.pieces import point_on_field
from game.rules.field.board.squares import squares_of
from game.rules.field.board.ways import Way
from game.rules.field.components import Field, Moved, OnField
from game.rules.field.doors import open_door_at
from game.rules.field.surfaces import come_onto_the_ground

ALL_STEPS = 100


def put_at(world: World, fighter: Entity, steps: tuple[Point, ...]) -> None:
    """Set a fighter down at the end of these steps, with nothing happening on the way."""
    if steps:
        world.set(fighter, OnField(*steps[-1], (point_on_field(world, fighter), *steps)))


def tell_of_steps(world: World, fighter: Entity, steps: tuple[Point, ...]) -> None:
    for point in steps:
        if is_standing(world, fighter):
            world.emit(Stepped(fighter, world.the(Field).plan, *point))


def spend_all_steps(world: World, fighter: Entity) -> None:
    world.set(fighter, replace(world.find(fighter, Moved) or Moved(), spent=ALL_STEPS, back_to=None))


def free_blow_check(world: World, hazard: Entity, target: Entity) -> HitCheck:
    """Return the roll of a free blow. It is the hazard's first, with no special attack and no edge of place."""
    check = hit_check(world, hazard, target, "melee")
    check.is_placed = True
    check.about = text("roll.free_blow", actor=name_of(world, hazard), target=name_of(world, target))
    return check


def walk(world: World, fighter: Entity, way: Way) -> bool:
    """Walk a way, and return whether the fighter has come to its end, still standing."""
    start = point_on_field(world, fighter)
    moved, due, told = world.find(fighter, Moved) or Moved(0, start), list(way.free_blows), len(world.news)
    trail: tuple[Point, ...] = (start,)
    opened_a_door = False
    for point in way.steps:
        for hazard in [one for one in due if _is_left(world, one, trail[-1], point)]:
            due.remove(hazard)
            for blow in world.get(hazard, Hazard).attacks[:1] if is_standing(world, fighter) else ():
                attack_with(world, free_blow_check(world, hazard, fighter), blow.damage)
        if not is_standing(world, fighter):
            return False
        if squares_of(world)[point].is_shut:
            open_door_at(world, point)
            opened_a_door = True
        trail += (point,)
        world.set(fighter, OnField(*point, trail))
        tell_of_steps(world, fighter, (point,))
        if squares_of(world)[point].surfaces and is_standing(world, fighter):
            come_onto_the_ground(world, fighter)
    if way.steps:
        # A mod that hears of steps may have done anything on them.
        is_quiet = len(world.news) == told and not opened_a_door and not world.registry.handlers[Stepped]
        back_to = moved.back_to if is_quiet else None
        world.set(fighter, Moved(moved.spent + way.cost, back_to, moved.provoked + way.free_blows))
    return is_standing(world, fighter)


def _is_left(world: World, hazard: Entity, here: Point, there: Point) -> bool:
    at = point_on_field(world, hazard)
    return is_standing(world, hazard) and steps_between(at, here) <= 1 < steps_between(at, there)
