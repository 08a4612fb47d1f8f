"""The hazards' turn on the field. Each walks and strikes as ordered; then come breaths, the ground and shoves.

Heroes suffer those before any hazard does, so that the risk shown for a hero depends on no hazard's fate.
"""

from dataclasses import replace

from engine import ROOT, Check, Entity, System, Text, World, on, text
from engine.grid.points import steps_between
from engine.turns.dice import Modifier
from game.rules.castle.events import Stepped
from game.rules.combat.abilities.content import Shoots
from game.rules.combat.abilities.lookup import ability_of
from game.rules.combat.blows.luck_rolls import suffer, try_luck
from game.rules.combat.components import Battle, Hazard, HazardsDone, HazardTurn, HeroTurn, NerveTest
from game.rules.combat.content import Special
from game.rules.combat.events import Aiming, BattleBegan, Damaging, Readying
from game.rules.combat.fighters import current_battle, is_standing, standing_hazards
from game.rules.combat.hazard_turns import specials_left
from game.rules.core.dice import MAIN
from game.rules.core.naming import name_of
from game.rules.core.units import HALVES
from game.rules.field.board.lines import Throw, has_line
from game.rules.field.board.pieces import Piece, board_of, piece_of, tactic_of
from game.rules.field.board.squares import is_on_the_field
from game.rules.field.board.ways import ways_of
from game.rules.field.components import Field, FieldRecord, Guarding, Intent, Moved, OnField, Order, Stunned
from game.rules.field.content import FIRE, SMOKE
from game.rules.field.deployment import open_door_at
from game.rules.field.hazards.intents import draw_intents
from game.rules.field.hazards.orders import REACH_OF_ORDER, work_out_orders
from game.rules.field.surfaces import age_patches, come_onto_the_ground, lay, stun, suffer_surface
from game.rules.field.walking import crash, put_at, throw_fighter
from game.rules.heroes.components import Hero
from game.rules.heroes.events import Felled
from game.rules.heroes.qualities import modifier, quality_name

SHOVE_NEED = 8
CHARGE_DAMAGE = Modifier(Text("edge.charge"), 2 * HALVES)
SHARDS_FLY_TILES = 2
BREATH_LEAVES = {"fire": FIRE, "gas": SMOKE}


def settle_orders(world: World) -> None:
    """Settle the orders of the hazard whose turn it is, and of those after it."""
    turn, battle = world.nearest(HazardTurn), current_battle(world)
    due = (*([turn[1].hazard] if turn else []), *(one for one in battle.queue if one in battle.hazards))
    for hazard, order in work_out_orders(world, due).items():
        world.set(hazard, order)


def damage_of_blow(world: World, hazard: Entity, order: Order, number: int) -> tuple[int, int]:
    shoots = ability_of(world, hazard, Shoots) if order.kind == "shoot" else None
    return shoots.shoots if shoots else world.get(hazard, Hazard).attacks[number].damage


def specials_of_blow(world: World, hazard: Entity, order: Order) -> list[tuple[int, Special]]:
    """Return the special attacks that may follow a hit. A shot has none, and a breath is an intent of its own."""
    return [pair for pair in specials_left(world, hazard) if order.kind != "shoot" and not pair[1].whole_party]


def breath_of(world: World, hazard: Entity) -> Special:
    return world.get(hazard, Hazard).specials[world.get(hazard, Intent).special]


def shove_check(world: World, hazard: Entity, victim: Entity) -> Check:
    about = text("roll.shove", actor=name_of(world, hazard), target=name_of(world, victim))
    check = Check("shove", about, MAIN, SHOVE_NEED, actor=hazard, target=victim)
    if world.has(victim, Hero):
        check.add(quality_name("strength"), -modifier(world, victim, "strength"))
    return check


class IntentSystem(System):
    after = ("base.Deployment", "base.Sleep", "base.Round")
    before = ("base.AutoBattle",)

    @on(BattleBegan)
    @on(HeroTurn)
    def draw(self, world: World, _event: BattleBegan | HeroTurn) -> None:
        if is_on_the_field(world):
            draw_intents(world)

    @on(Battle)
    def settle(self, world: World, _battle: Battle) -> None:
        """Settle all orders as the first hazard's turn comes."""
        top = world.top()
        if is_on_the_field(world) and top and isinstance(top[1], HazardTurn) and not world.every(Order):
            draw_intents(world)
            settle_orders(world)

    @on(Felled)
    def shake_the_band(self, world: World, felled: Felled) -> None:
        """Make all hazards test their morale when one that commands falls."""
        if is_on_the_field(world) and world.has(felled.target, Hazard) and tactic_of(world, felled.target).commands:
            world.push(*map(NerveTest, standing_hazards(world)))


class OrderSystem(System):
    after = ("base.Sleep", "base.Pace")

    @on(Readying)
    def walk(self, world: World, readying: Readying) -> None:
        if not is_on_the_field(world):
            return
        hazard = readying.hazard
        order = world.find(hazard, Order) or Order("rest")
        if order.way and order.way[-1] in board_of(world).standing_at:
            # One before it has not gone where it was to go, as when the game master holds it back.
            order = work_out_orders(world, (hazard,))[hazard]
        put_at(world, hazard, order.way)
        for point in order.way:
            world.emit(Stepped(hazard, world.the(Field).plan, *point))
        if order.kind == "force":
            open_door_at(world, order.tiles[0])
            record = world.the(FieldRecord)
            world.set(ROOT, replace(record, forced=record.forced + order.tiles))
            world.tell(text("news.forces_door", hazard=name_of(world, hazard)), "harm")
        elif order.kind in ("charge", "burrow"):
            outcome = "" if order.targets else "_past"
            world.tell(text(f"news.{order.kind}s{outcome}", hazard=name_of(world, hazard)))
        world.set(hazard, replace(order, is_carried_out=True))
        readying.strikes &= bool(order.targets) and order.kind != "shove"

    @on(Aiming)
    def aim(self, world: World, aiming: Aiming) -> None:
        """Aim a blow as ordered; it is lost if its target has fallen. A shot of the volley or a shard needs a line."""
        if not is_on_the_field(world):
            return
        board = board_of(world)
        if aiming.attack is None:
            piece = piece_of(world, aiming.hazard) if world.has(aiming.hazard, OnField) else None
            foes = [board.pieces[foe] for foe in aiming.targets if foe in board.pieces]
            if piece and not is_standing(world, aiming.hazard):
                foes = [foe for foe in foes if steps_between(piece.at, foe.at) <= SHARDS_FLY_TILES]
            aiming.targets = [foe.entity for foe in foes if piece and has_line(board, piece, foe.at)]
            return
        order = world.get(aiming.hazard, Order)
        aiming.targets = [Entity(one) for one in order.targets[aiming.attack :][:1] if one in board.pieces]
        aiming.reach = REACH_OF_ORDER.get(order.kind, "melee")
        aiming.damage = damage_of_blow(world, aiming.hazard, order, aiming.attack)
        aiming.specials = specials_of_blow(world, aiming.hazard, order)

    @on(Damaging)
    def add_charge_damage(self, world: World, damaging: Damaging) -> None:
        if (order := world.find(damaging.attacker, Order)) and order.kind == "charge":
            damaging.modifiers.append(CHARGE_DAMAGE)


class AftermathSystem(System):
    @on(HazardsDone)
    def finish_the_round(self, world: World, _done: HazardsDone) -> None:
        if not is_on_the_field(world):
            return
        orders = {hazard: order for hazard, order in world.every(Order) if order.is_carried_out}
        breaths = {hazard: breath_of(world, hazard) for hazard, order in orders.items() if order.kind == "breath"}
        for hazard, _ in world.every(Order):
            world.remove(hazard, Stunned)
        for order in orders.values():
            if order.lays:
                lay(world, order.tiles, order.lays)
        for hazard, breath in breaths.items():
            world.tell(text("news.breathes", hazard=name_of(world, hazard), harm=Text(f"harm.{breath.harm}")), "harm")
        pieces = list(board_of(world).pieces.values())
        for piece in (piece for piece in pieces if not piece.is_hazard):
            _suffer_the_tile(world, piece, orders, breaths)
        for hazard, order in orders.items():
            if order.kind == "shove":
                _shove(world, hazard, order)
        for piece in (piece for piece in pieces if piece.is_hazard):
            _suffer_the_tile(world, piece, orders, breaths)
            if piece.entity in orders and is_standing(world, piece.entity):
                _follow_through(world, piece, orders[piece.entity])
        age_patches(world)
        for hazard, breath in breaths.items():
            if breath.harm in BREATH_LEAVES:
                lay(world, orders[hazard].tiles, BREATH_LEAVES[breath.harm])
        for kind in (Order, Intent, Moved, Guarding):
            for entity, _ in world.every(kind):
                world.remove(entity, kind)
        world.set(ROOT, replace(world.the(FieldRecord), is_hastened=False))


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
        stun(world, piece.entity)
    elif order.crashes_into:
        crash(world, piece.entity, order.crashes_into, None)
    elif piece.tactic.withdraws and order.targets and (foes := board.foes_of(piece)):
        ways = ways_of(board, piece._replace(steps=piece.tactic.withdraws))
        farthest = max(ways, key=lambda point: min(steps_between(point, foe.at) for foe in foes))
        came_by = world.get(piece.entity, OnField).trail if order.way else (piece.at,)
        world.set(piece.entity, OnField(*farthest, came_by + ways[farthest].steps))
        for point in ways[farthest].steps:
            world.emit(Stepped(piece.entity, world.the(Field).plan, *point))
