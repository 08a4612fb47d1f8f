"""What only the game master sees: whole plans with what they hide, and every thing that can be given."""

from collections.abc import Iterator
from dataclasses import replace

from engine import ROOT, Entity, System, Text, World, answers, text
from engine.values.frozen import frozen
from game.client.model import FloorView, GmBookView, GoodsView, RoomView
from game.rules.castle.components import At, Chest, Door, Inside, Plan, Room
from game.rules.castle.content import PASSABLE, Adventure
from game.rules.castle.movement.known_fixtures import fixture_name
from game.rules.castle.movement.party_placement import written_room
from game.rules.castle.plan_queries import fixtures_with, room_at
from game.rules.castle.room_numbers import room_numbers
from game.rules.castle.view import chest_contents, plan_view
from game.rules.combat.components import Band
from game.rules.core.naming import band_listing
from game.rules.gm.doors import door_name
from game.rules.items.content import Goods
from game.rules.items.descriptions import describe_goods
from game.rules.items.inventory import is_stacked


@frozen
class OpenGmBook:
    """Asks for what only the game master sees. It is long and seldom read, so it is not in the view."""


class GmBookSystem(System):
    @answers(OpenGmBook)
    def show_plans_and_goods(self, world: World, _question: OpenGmBook) -> GmBookView:
        goods = [
            GoodsView(kind, Text(goods.name), describe_goods(world.content, kind), goods.price, is_stacked(goods))
            for kind, goods in world.content[Goods].items()
        ]
        inside = world.find(ROOT, Inside)
        return GmBookView(list(_floors(world, inside)) if inside else [], goods)


def _floors(world: World, inside: Inside) -> Iterator[FloorView]:
    numbers = room_numbers(world.content[Adventure][inside.adventure])
    rooms = [room for key in numbers if (room := world.keyed(f"room:{inside.adventure}/{key}"))]
    for plan in dict.fromkeys(world.get(room, Room).plan for room in rooms):
        listed = [_room_view(world, room, numbers) for room in world.get(plan, Plan).rooms]
        is_here = plan == inside.plan
        seen_from = inside if is_here else replace(inside, plan=plan, x=listed[0].x, y=listed[0].y)
        yield FloorView(plan_view(world, seen_from, [], is_gm=True), is_here, listed)


def _room_view(world: World, entity: Entity, numbers: dict[str, int]) -> RoomView:
    room, written = world.get(entity, Room), written_room(world, entity)
    facts = []
    for fixture, at in fixtures_with(world, room.plan, At):
        if room_at(world, room.plan, (at.x, at.y)) != entity or world.has(fixture, Door):
            continue
        if band := world.find(fixture, Band):
            facts.append(text("gm.room.band", band=band_listing(world, band)))
        elif (chest := world.find(fixture, Chest)) and not chest.is_open:
            facts.append(text("gm.room.chest", holds=chest_contents(world, chest)))
        elif name := fixture_name(world, fixture):
            facts.append(name)
    doors = [world.get(door, Door) for door in room.doors]
    facts += [door_name(world, door) for door in doors if door.kind not in PASSABLE]
    return RoomView(room.x, room.y, Text(written.name), Text(written.text), facts, room.is_visited, numbers[room.key])
