"""What only the game master sees: whole plans with what they hide, and every thing that can be given."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine import ROOT, Entity, System, Text, World, answers, text
from game.components.castle import At, Chest, Door, Inside, Plan, Room
from game.components.combat import Band
from game.content.castles import Adventure
from game.content.goods import Goods
from game.systems.castle.ground import fixtures_with, room_at
from game.systems.castle.landmarks import fixture_name
from game.systems.castle.moving import written_room
from game.systems.gm.doors import door_name
from game.systems.goods.describing import describe_goods
from game.systems.goods.inventory import is_stacked
from game.systems.naming import band_roll_call
from game.view.maps import chest_contents, plan_view
from game.view.model import FloorView, GmBookView, GoodsView, RoomView


@dataclass(frozen=True, slots=True)
class OpenGmBook:
    """It is long and seldom read, so it is asked for apart from the view."""


class GmBookSystem(System):
    @answers(OpenGmBook)
    def book(self, world: World, _question: OpenGmBook) -> GmBookView:
        goods = [
            GoodsView(kind, Text(goods.name), describe_goods(world.content, kind), goods.price, is_stacked(goods))
            for kind, goods in world.content[Goods].items()
        ]
        inside = world.find(ROOT, Inside)
        return GmBookView(list(_floors(world, inside)) if inside else [], goods)


def _floors(world: World, inside: Inside) -> Iterator[FloorView]:
    keys = world.content[Adventure][inside.adventure].rooms
    rooms = [room for key in keys if (room := world.keyed(f"room:{inside.adventure}/{key}"))]
    for plan in dict.fromkeys(world.get(room, Room).plan for room in rooms):
        listed = [_room_view(world, room) for room in world.get(plan, Plan).rooms]
        is_here = plan == inside.plan
        seen_from = inside if is_here else replace(inside, plan=plan, x=listed[0].x, y=listed[0].y)
        yield FloorView(plan_view(world, seen_from, [], is_gm=True), is_here, listed)


def _room_view(world: World, entity: Entity) -> RoomView:
    room, written = world.get(entity, Room), written_room(world, entity)
    facts = []
    for fixture, at in fixtures_with(world, room.plan, At):
        if room_at(world, room.plan, (at.x, at.y)) != entity or world.has(fixture, Door):
            continue
        if band := world.find(fixture, Band):
            facts.append(text("gm.room.band", band=band_roll_call(world, band)))
        elif (chest := world.find(fixture, Chest)) and not chest.is_open:
            facts.append(text("gm.room.chest", holds=chest_contents(world, chest)))
        elif name := fixture_name(world, fixture):
            facts.append(name)
    doors = [world.get(door, Door) for door in room.doors]
    facts += [door_name(world, door) for door in doors if door.kind not in ("open", "door")]
    return RoomView(room.x, room.y, Text(written.name), Text(written.text), facts, room.is_visited)
