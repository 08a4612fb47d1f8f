"""Carries out a walk, a shove or a fall, tile by tile, with all that happens on the way."""

from dataclasses import replace

from engine import Entity, Text, World, text
from engine.grid.points import Point, steps_between
from game.rules.castle.events import Stepped
from game.rules.combat.blows.hit_and_damage import attack_with, hit_check
from game.rules.combat.components import Hazard
from game.rules.combat.events import HitCheck
from game.rules.combat.fighters import is_standing
from game.rules.core.naming import name_of
from game.rules.core.units import HALVES
from game.rules.field.board.lines import Throw, ray
from game.rules.field.board.pieces import Board, board_of, point_on_field
from game.rules.field.board.squares import squares_of
from game.rules.field.board.ways import Way
from game.rules.field.components import Field, Moved, OnField
from game.rules.field.content import Surface
from game.rules.field.deployment import open_door_at
from game.rules.field.surfaces import come_onto_the_ground, harm, lay, stun, wreck

CRASH = (1 * HALVES, 3 * HALVES)
TOPPLES_OVER_TILES = 2
ALL_STEPS = 100


def put_at(world: World, fighter: Entity, steps: tuple[Point, ...]) -> None:
    """Set a fighter down at the end of these steps, with nothing happening on the way."""
    if steps:
        world.set(fighter, OnField(*steps[-1], (point_on_field(world, fighter), *steps)))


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
    start, plan = point_on_field(world, fighter), world.the(Field).plan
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
        world.emit(Stepped(fighter, plan, *point))
        if squares_of(world)[point].surfaces:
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


def throw_fighter(world: World, fighter: Entity, throw: Throw, by: Entity | None) -> None:
    """Move a fighter who has been shoved, and let them suffer where they land and what they crash into."""
    put_at(world, fighter, throw.way)
    if throw.way:
        world.emit(Stepped(fighter, world.the(Field).plan, *throw.way[-1]))
        come_onto_the_ground(world, fighter, by)
    if throw.crashes_into:
        crash(world, fighter, throw.crashes_into, by)


def crash(world: World, fighter: Entity, into: Point, by: Entity | None) -> None:
    """Harm and stun a hazard that runs into something, and another hazard if that is what it is."""
    board, start = board_of(world), point_on_field(world, fighter)
    other = board.standing_at.get(into)
    if other and not other.is_hazard:
        return
    for victim in (fighter, *([other.entity] if other else [])):
        harm(world, victim, CRASH, Text("name.crash"), by)
        stun(world, victim)
    if by and toppling_surface(board, into):
        topple(world, into, start, by)


def toppling_surface(board: Board, point: Point) -> Surface | None:
    square = board[point]
    is_loose = not (square.is_fixed or square.is_open)
    return next((surface for surface in square.surfaces.values() if surface.topples and is_loose), None)


def falls_on(board: Board, point: Point, away_from: Point) -> list[Point]:
    """Return the tiles that a thing covers when it is toppled."""
    beyond, tiles = (2 * point[0] - away_from[0], 2 * point[1] - away_from[1]), []
    for tile in ray(point, beyond, TOPPLES_OVER_TILES):
        if board[tile].is_obstacle:
            break
        tiles.append(tile)
    return tiles


def topple(world: World, point: Point, away_from: Point, by: Entity) -> None:
    board = board_of(world)
    surface, tiles = toppling_surface(board, point), falls_on(board, point, away_from)
    assert surface
    assert surface.topples
    wreck(world, point)
    for victim in (board.standing_at[tile].entity for tile in tiles if tile in board.standing_at):
        harm(world, victim, surface.topples, Text("name.falling_thing"), by)
        stun(world, victim)
    if surface.leaves:
        lay(world, (point, *tiles), surface.leaves)
