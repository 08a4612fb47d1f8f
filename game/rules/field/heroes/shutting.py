"""Shutting a door in a battle."""

from collections.abc import Iterator
from dataclasses import replace

from engine import ROOT, Offer, System, Text, World, offers, on
from engine.grid.points import steps_between
from game.rules.castle.components import At, Door
from game.rules.castle.content import DoorStyle
from game.rules.castle.doors import Shut
from game.rules.castle.plan_queries import fixtures_with, point_of, set_tile
from game.rules.combat.components import HeroTurn
from game.rules.combat.rounds import end_turn
from game.rules.field.board.pieces import board_of
from game.rules.field.components import Field, FieldRecord
from game.rules.field.doors import can_be_shut
from game.rules.field.heroes.moving import may_act_on_the_field
from game.rules.field.supposing import Supposing


class DoorShuttingSystem(System):
    """Shutting a door takes the action. A hazard spends a turn to force it, and then it shuts no more."""

    @offers(Shut, during=HeroTurn)
    def offer_shut(self, world: World, turn: HeroTurn) -> Iterator[Offer]:
        if not may_act_on_the_field(world, turn.hero):
            return
        board = board_of(world)
        for door, _ in fixtures_with(world, world.the(Field).plan, Door):
            is_beside = steps_between(point := point_of(world, door), board.pieces[turn.hero].at) == 1
            if is_beside and board.is_free(point) and can_be_shut(world, door):
                yield Offer(Shut(door), Text("do.shut"), detail=Text("detail.shut_on_them"))

    @on(Shut)
    def spend_the_action(self, world: World, shut: Shut) -> None:
        if record := world.find(ROOT, FieldRecord):
            world.set(ROOT, replace(record, shut=(*record.shut, point_of(world, shut.door))))
            end_turn(world)

    @on(Supposing)
    def suppose(self, world: World, supposing: Supposing) -> None:
        if isinstance(order := supposing.command, Shut):
            shut = world.content[DoorStyle][world.get(order.door, Door).style].shut
            supposing.tiles = (point_of(world, order.door),)
            supposing.then = lambda: set_tile(world, world.get(order.door, At), shut)
