"""What follows the hazards' blows in a round: breaths, the ground, shoves, crashes and calls for help.

Heroes suffer before any hazard does, so that the risk shown for a hero depends on no hazard's fate.
"""

from dataclasses import replace

from engine import ROOT, Check, Entity, System, Text, World, on, text
from engine.grid.points import steps_between
from game.rules.combat.abilities.growth import call_for_help
from game.rules.combat.blows.luck_rolls import suffer, try_luck
from game.rules.combat.components import Hazard, HazardsDone
from game.rules.combat.content import Special
from game.rules.combat.events import Calling
from game.rules.combat.fighters import is_standing
from game.rules.core.dice import MAIN
from game.rules.core.naming import name_of
from game.rules.field.board.lines import Throw
from game.rules.field.board.pieces import Piece, board_of
from game.rules.field.board.squares import is_on_the_field
from game.rules.field.board.ways import ways_of
from game.rules.field.collisions import crash, throw_fighter
from game.rules.field.components import FieldRecord, Guarding, Intent, Moved, OnField, Order, Stunned
from game.rules.field.content import FIRE, SMOKE
from game.rules.field.surfaces import age_patches, come_onto_the_ground, lay, suffer_surface
from game.rules.field.walking import tell_of_steps
from game.rules.heroes.components import Hero
from game.rules.heroes.qualities import modifier, quality_name

SHOVE_NEED = 8
BREATH_LEAVES = {"fire": FIRE, "gas": SMOKE}


def breath_of(world: World, hazard: Entity) -> Special:
    return world.get(hazard, Hazard).specials[world.get(hazard, Intent).special]


def shove_check(world: World, hazard: Entity, victim: Entity) -> Check:
    about = text("roll.shove", actor=name_of(world, hazard), target=name_of(world, victim))
    check = Check("shove", about, MAIN, SHOVE_NEED, actor=hazard, target=victim)
    if world.has(victim, Hero):
        check.add(quality_name("strength"), -modifier(world, victim, "strength"))
    return check


class AftermathSystem(System):
    @on(Calling)
    def put_off_the_call(self, world: World, calling: Calling) -> None:
        """Keep newcomers out until all have struck, as they would take tiles and swell a swarm."""
        calling.is_put_off |= is_on_the_field(world)

    @on(HazardsDone)
    def finish_the_round(self, world: World, _done: HazardsDone) -> None:
        if not is_on_the_field(world):
            return
        orders = {hazard: order for hazard, order in world.every(Order) if order.is_carried_out}
        callers = [hazard for hazard in orders if not world.has(hazard, Stunned)]
        breaths = {hazard: breath_of(world, hazard) for hazard, order in orders.items() if order.kind == "breath"}
        for hazard, _ in world.every(Order):
            world.remove(hazard, Stunned)
        for order in orders.values():
            if order.lays:
                lay(world, order.tiles, order.lays)
        for hazard, breath in breaths.items():
            world.tell(text("news.breathes", hazard=name_of(world, hazard), harm=Text(f"harm.{breath.harm}")), "harm")
        _harm_both_sides(world, orders, breaths)
        age_patches(world)
        for hazard, breath in breaths.items():
            if breath.harm in BREATH_LEAVES:
                lay(world, orders[hazard].tiles, BREATH_LEAVES[breath.harm])
        for hazard in callers:
            if is_standing(world, hazard):
                call_for_help(world, hazard)
        for kind in (Order, Intent, Moved, Guarding):
            for entity, _ in world.every(kind):
                world.remove(entity, kind)
        world.set(ROOT, replace(world.the(FieldRecord), is_hastened=False, braced=()))


def _harm_both_sides(world: World, orders: dict[Entity, Order], breaths: dict[Entity, Special]) -> None:
    pieces = board_of(world).pieces.values()
    hazards = [piece for piece in pieces if piece.is_hazard]
    for piece in (piece for piece in pieces if not piece.is_hazard):
        _suffer_the_tile(world, piece, orders, breaths)
    for hazard, order in orders.items():
        if order.kind == "shove":
            _shove(world, hazard, order)
    for piece in hazards:
        _suffer_the_tile(world, piece, orders, breaths)
        if piece.entity in orders and is_standing(world, piece.entity):
            _follow_through(world, piece, orders[piece.entity])
    # With no tile, one that has died here has nobody within reach of its shards.
    for piece in hazards:
        if not is_standing(world, piece.entity):
            world.remove(piece.entity, OnField)


def _suffer_the_tile(world: World, piece: Piece, orders: dict[Entity, Order], breaths: dict[Entity, Special]) -> None:
    for hazard, breath in breaths.items():
        is_caught = piece.at in orders[hazard].tiles and is_standing(world, piece.entity)
        if is_caught and not try_luck(world, piece.entity, breath.luck, breath.harm, hazard):
            suffer(world, piece.entity, breath.harm, hazard)
    for surface in board_of(world).under(piece):
        if not surface.is_deep:
            suffer_surface(world, piece.entity, surface)


def _shove(world: World, hazard: Entity, order: Order) -> None:
    victim, is_free = Entity(order.targets[0]), order.tiles[0] not in board_of(world).standing_at
    if is_standing(world, victim) and is_free and world.roll(shove_check(world, hazard, victim)):
        throw_fighter(world, victim, Throw(order.tiles, None), hazard)


def _follow_through(world: World, piece: Piece, order: Order) -> None:
    """Let a charge that met nobody end where it ends, and one that has struck and withdraws do so."""
    board = board_of(world)
    if order.kind == "charge" and order.way and board[piece.at].is_deep:
        come_onto_the_ground(world, piece.entity)
    elif order.crashes_into:
        crash(world, piece.entity, order.crashes_into, None)
    elif piece.tactic.withdraws and order.targets and (foes := board.foes_of(piece)):
        ways = ways_of(board, piece._replace(steps=piece.tactic.withdraws))
        farthest = max(ways, key=lambda point: min(steps_between(point, foe.at) for foe in foes))
        came_by = world.get(piece.entity, OnField).trail if order.way else (piece.at,)
        world.set(piece.entity, OnField(*farthest, came_by + ways[farthest].steps))
        tell_of_steps(world, piece.entity, ways[farthest].steps)
