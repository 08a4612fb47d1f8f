"""The hazards' turn on the field: intents are drawn and orders settled, and each walks and strikes as ordered."""

from dataclasses import replace

from engine import ROOT, Entity, System, Text, World, on, text
from engine.grid.points import steps_between
from engine.turns.dice import Modifier
from game.rules.combat.abilities.content import Shoots
from game.rules.combat.abilities.lookup import ability_of
from game.rules.combat.components import Battle, Hazard, HazardTurn, HeroTurn, NerveTest
from game.rules.combat.content import Special
from game.rules.combat.events import Aiming, BattleBegan, Damaging, Readying, RoundBegan
from game.rules.combat.fighters import amend_battle, current_battle, is_standing, standing_hazards
from game.rules.combat.hazard_turns import specials_left
from game.rules.core.naming import name_of
from game.rules.core.units import HALVES
from game.rules.field.board.lines import has_line
from game.rules.field.board.pieces import board_of, piece_of, tactic_of
from game.rules.field.board.squares import is_on_the_field
from game.rules.field.components import FieldRecord, OnField, Order
from game.rules.field.doors import open_door_at
from game.rules.field.hazards.intents import draw_intents
from game.rules.field.hazards.orders import REACH_OF_ORDER, work_out_orders
from game.rules.field.walking import put_at, tell_of_steps
from game.rules.heroes.events import Felled

CHARGE_DAMAGE = Modifier(Text("edge.charge"), 2 * HALVES)
SHARDS_FLY_TILES = 2


def settle_orders(world: World) -> None:
    """Settle the orders of the hazard whose turn it is, and of those after it."""
    turn, battle = world.nearest(HazardTurn), current_battle(world)
    due = (*([turn[1].hazard] if turn else []), *(one for one in battle.queue if one in battle.hazards))
    done = [hazard for hazard, order in world.every(Order) if order.is_carried_out]
    for hazard, order in work_out_orders(world, tuple(one for one in due if one not in done)).items():
        world.set(hazard, order)


def damage_of_blow(world: World, hazard: Entity, order: Order, number: int) -> tuple[int, int]:
    shoots = ability_of(world, hazard, Shoots) if order.kind == "shoot" else None
    return shoots.shoots if shoots else world.get(hazard, Hazard).attacks[number].damage


def specials_of_blow(world: World, hazard: Entity, order: Order) -> list[tuple[int, Special]]:
    """Return the special attacks that may follow a hit. A shot has none, and a breath is an intent of its own."""
    return [pair for pair in specials_left(world, hazard) if order.kind != "shoot" and not pair[1].whole_party]


class IntentSystem(System):
    after = ("base.Deployment", "base.Sleep", "base.Round")
    before = ("base.AutoBattle",)

    @on(BattleBegan)
    @on(HeroTurn)
    def draw(self, world: World, _event: BattleBegan | HeroTurn) -> None:
        if is_on_the_field(world):
            draw_intents(world)

    @on(RoundBegan)
    def send_allies_first(self, world: World, _began: RoundBegan) -> None:
        """Let allies act before the heroes, so that nobody moves between the last hero's choice and the hazards."""
        if is_on_the_field(world) and (battle := current_battle(world)).allies:
            friends = (one for one in (*battle.allies, *battle.queue) if one in battle.queue)
            hazards = [one for one in battle.queue if one in battle.hazards]
            queue = dict.fromkeys(friends if battle.party_first else (*hazards, *friends))
            amend_battle(world, queue=tuple(queue))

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
        tell_of_steps(world, hazard, order.way)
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
