"""The game master reveals a secret door, or opens one that is locked or barred."""

from collections.abc import Iterator

from engine import ROOT, Entity, Offer, Step, System, Text, World, command, offers, on, text
from engine.turns.commands import GmCommand
from engine.values.frozen import frozen
from game.rules.castle.components import Door, Inside, Plan, Room
from game.rules.castle.content import PASSABLE, Adventure
from game.rules.castle.doors import open_door


@command("gm.open_door")
@frozen
class OpenDoor(GmCommand):
    door: Entity


def door_name(world: World, door: Door) -> Text:
    """Name a door as only the game master may know it: with the rooms at both its ends."""
    rooms = world.content[Adventure][world.the(Inside).adventure].rooms
    here, there = (Text(rooms[key].name) for key in door.rooms)
    return text("gm.door", kind=Text(f"gm.door.{door.kind}"), here=here, there=there)


class DoorOpeningSystem(System):
    @offers(OpenDoor, during=Step)
    def offer_open_door(self, world: World, _step: Step) -> Iterator[Offer]:
        """Offer the fastened doors of this floor's visited rooms, those of the party's room first."""
        if not (inside := world.find(ROOT, Inside)):
            return
        here_first = sorted(world.get(inside.plan, Plan).rooms, key=lambda room: room != inside.room)
        rooms = [world.get(room, Room) for room in here_first]
        for entity in dict.fromkeys(door for room in rooms if room.is_visited for door in room.doors):
            if (door := world.get(entity, Door)).kind not in PASSABLE:
                yield Offer(OpenDoor(entity), door_name(world, door), (Text("gm.menu.doors"),))

    @on(OpenDoor)
    def open(self, world: World, order: OpenDoor) -> None:
        is_secret = world.get(order.door, Door).kind == "secret"
        open_door(world, order.door)
        world.tell(Text("gm.door_revealed" if is_secret else "news.door_opens"), "gain")
