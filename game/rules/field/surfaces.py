"""What the ground does: it is laid, burns and fades, and harms those who come onto it."""

from collections.abc import Iterable
from dataclasses import replace

from engine import ROOT, Entity, Text, World, text
from engine.grid.points import Point, around, steps_between
from game.rules.castle.components import At
from game.rules.castle.plan_queries import set_tile
from game.rules.combat.abilities.timing import wake
from game.rules.combat.blows.luck_rolls import ward_of
from game.rules.combat.components import Hazard, Out
from game.rules.combat.fighters import is_proof, is_standing
from game.rules.core.dice import throw_rp
from game.rules.core.naming import name_of
from game.rules.field.board.pieces import board_of, hit_dice, point_on_field, tactic_of
from game.rules.field.board.squares import Square, squares_of
from game.rules.field.components import Field, Patch, Patches, Stunned
from game.rules.field.content import ASH, FIRE, SMOKE, Surface
from game.rules.heroes.components import Party
from game.rules.heroes.wounds import fell, wound
from game.rules.land.content import WRECKAGE


def takes(square: Square, surface: str) -> bool:
    """Return whether a surface can be laid on a tile: on open ground, and fire also on what burns."""
    if square.is_shut:
        return False
    is_fuel = not square.is_fixed and any(one.burns for one in square.surfaces.values())
    return square.is_open or (surface == FIRE and is_fuel)


def lay(world: World, points: Iterable[Point], surface: str) -> None:
    """Lay a surface on those tiles that take it. What lies there may turn it into another, as ice does fire."""
    squares, kinds, patches = squares_of(world), world.content[Surface], world.the(Patches)
    laid, changed = ({patch.at: patch for patch in layer} for layer in (patches.laid, patches.changed))
    for point in [point for point in points if takes(squares[point], surface)]:
        below = squares[point].surfaces.values()
        result = _turned(squares[point], surface)
        if _would_bury(world, point, kinds[result]):
            continue
        if result == FIRE and any(one.burns for one in below):
            changed[point] = Patch(point, ASH, 0)
            if not squares[point].is_open:
                wreck(world, point)
        (laid if kinds[result].lasts else changed)[point] = Patch(point, result, kinds[result].lasts)
    world.set(ROOT, Patches(tuple(laid.values()), tuple(changed.values())))


def _would_bury(world: World, point: Point, surface: Surface) -> bool:
    """Return whether a surface would leave somebody standing where nobody can."""
    return (surface.bars or surface.is_deep) and point in board_of(world).standing_at


def _turned(square: Square, surface: str) -> str:
    return next((one.turns[surface] for one in reversed(square.surfaces.values()) if surface in one.turns), surface)


def once_laid(world: World, point: Point, surfaces: list[str]) -> Square:
    """Return an open square as it would be once `lay` had put these on it, one after another."""
    square, kinds = squares_of(world)[point], world.content[Surface]
    laid = next((patch.surface for patch in world.the(Patches).laid if patch.at == point), None)
    for surface in surfaces if takes(square, SMOKE) else ():
        if _would_bury(world, point, kinds[result := _turned(square, surface)]):
            continue
        kept = {name: one for name, one in square.surfaces.items() if (name == laid) != bool(kinds[result].lasts)}
        square, laid = square._replace(surfaces=kept | {result: kinds[result]}), result if kinds[result].lasts else laid
    return square


def wreck(world: World, point: Point) -> None:
    """Turn an obstacle into wreckage for good."""
    set_tile(world, At(world.the(Field).plan, *point), WRECKAGE)


def age_patches(world: World) -> None:
    """Let a round pass: fire spreads to what burns beside it, and what has had its time fades."""
    squares, kinds, patches = squares_of(world), world.content[Surface], world.the(Patches)
    beside = [near for patch in patches.laid if patch.surface == FIRE for near in around(patch.at)]
    fuel = [
        point for point in beside if point in squares and any(one.burns for one in squares[point].surfaces.values())
    ]
    laid, changed = [], {patch.at: patch for patch in patches.changed}
    for patch in patches.laid:
        if patch.rounds > 1:
            laid.append(replace(patch, rounds=patch.rounds - 1))
        elif (leaves := kinds[patch.surface].leaves) and not _would_bury(world, patch.at, kinds[leaves]):
            if kinds[leaves].lasts:
                laid.append(Patch(patch.at, leaves, kinds[leaves].lasts))
            else:
                changed[patch.at] = Patch(patch.at, leaves, 0)
    if patches.laid:
        world.set(ROOT, Patches(tuple(laid), tuple(changed.values())))
        lay(world, dict.fromkeys(fuel), FIRE)


def harm(world: World, victim: Entity, span: tuple[int, int], cause: Text, by: Entity | None = None) -> None:
    """Deal damage that needs no roll to hit, and wake a sleeper. What is proof against weapons is proof against it."""
    if is_standing(world, victim) and not is_proof(world, victim):
        about = text("roll.ground", victim=name_of(world, victim), cause=cause)
        wound(world, victim, throw_rp(world, span, "ground", about, by, victim), by or _nearest_foe(world, victim))
        wake(world, victim)


def _nearest_foe(world: World, victim: Entity) -> Entity | None:
    """Return who is credited with what the ground does, so that a kill gives its XP and captors take a hero alive."""
    board = board_of(world)
    piece = board.pieces[victim]
    foes = [foe for foe in board.foes_of(piece) if foe.is_hazard or foe.entity in world.the(Party).heroes]
    return min(foes, key=lambda foe: steps_between(foe.at, piece.at)).entity if foes else None


def suffer_surface(world: World, victim: Entity, surface: Surface, by: Entity | None = None) -> None:
    if not surface.harm or not is_standing(world, victim):
        return
    if surface.harm_kind and (ward := ward_of(world, victim, surface.harm_kind, None, is_real=True)):
        world.tell(text("news.warded", hero=name_of(world, victim), ward=ward))
    else:
        harm(world, victim, surface.harm, Text(surface.name), by)


def come_onto_the_ground(world: World, fighter: Entity, by: Entity | None = None, *, is_real: bool = True) -> None:
    """Let the ground act on a fighter who has come onto it. A hazard in deep ground drowns or loses its turn.

    Unless it `is_real`, this is for a preview, and no die is rolled.
    """
    square, is_hazard = board_of(world)[point_on_field(world, fighter)], world.has(fighter, Hazard)
    for surface in square.felt_by(tactic_of(world, fighter)):
        if surface.is_deep:
            world.tell(text("news.falls_in", victim=name_of(world, fighter), ground=Text(surface.name)))
        if is_hazard and hit_dice(world, fighter) <= surface.drowns and is_standing(world, fighter):
            if is_real:
                fell(world, fighter, "dead", by or _nearest_foe(world, fighter))
            else:
                world.set(fighter, Out("slain"))
        if is_real:
            suffer_surface(world, fighter, surface, by)
        if surface.is_deep:
            stun(world, fighter)


def stun(world: World, fighter: Entity) -> None:
    """Take a hazard's next turn away. Heroes keep theirs."""
    if world.has(fighter, Hazard) and is_standing(world, fighter) and not world.has(fighter, Stunned):
        world.set(fighter, Stunned())
        world.tell(text("news.stunned", hazard=name_of(world, fighter)), "gain")
