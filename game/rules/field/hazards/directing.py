"""A person who is game master moves the hazards, and aims them at whom they can reach."""

from collections.abc import Iterator

from engine import Offer, System, Text, World, command, offers, on
from engine.turns.commands import GmCommand
from engine.values.frozen import frozen
from game.rules.combat.components import Hazard, HazardTurn
from game.rules.field.board.pieces import board_of, point_on_field
from game.rules.field.board.squares import is_on_the_field
from game.rules.field.components import Intent, Order
from game.rules.field.hazards.turns import settle_orders
from game.rules.field.heroes.moving import offer_of_any_tile, way_to
from game.rules.field.walking import walk
from game.rules.gm.gm_control import waiting_step
from game.rules.gm.hazards import DirectingSystem, GmStrike, Hold, Rout


@command("gm.move")
@frozen
class GmMove(GmCommand):
    """Walk the hazard whose turn it is to a tile. It can still strike."""

    x: int
    y: int


class HazardMovingSystem(System):
    before = (DirectingSystem,)

    @offers(GmMove, during=HazardTurn)
    def offer_move(self, world: World, turn: HazardTurn) -> Iterator[Offer]:
        piece = board_of(world).pieces.get(turn.hazard) if is_on_the_field(world) else None
        if piece and piece.is_alert:
            yield from offer_of_any_tile(world, turn.hazard, GmMove, Text("gm.move"))

    @on(GmMove)
    def move(self, world: World, order: GmMove) -> None:
        hazard = world.current(HazardTurn)[1].hazard
        walk(world, hazard, way_to(world, hazard, (order.x, order.y)))
        settle_orders(world)

    @on(Hold)
    @on(Rout)
    def stand_down(self, world: World, _order: Hold | Rout) -> None:
        """Settle the others' orders anew, as this hazard will not go where it was to go."""
        if is_on_the_field(world) and isinstance(turn := waiting_step(world)[1], HazardTurn):
            world.set(turn.hazard, Order("rest", is_carried_out=True))
            settle_orders(world)

    @on(GmStrike)
    def aim(self, world: World, order: GmStrike) -> None:
        if is_on_the_field(world):
            hazard = world.current(HazardTurn)[1].hazard
            blows = len(world.get(hazard, Hazard).attacks)
            world.set(hazard, Intent((order.target,) * blows, point_on_field(world, hazard)))
            settle_orders(world)
