"""What the party knows to stand on a plan, and what each such thing is called."""

from engine import Entity, Text, World, text
from engine.grid.points import Point, steps_between
from game.rules.castle.components import At, Chest, Creeping, Door, Exit, Inside, Plan, Room, Seen, Stairs, Thing
from game.rules.castle.doors import is_locked_or_barred
from game.rules.castle.movement.party_placement import written_room
from game.rules.castle.plan_queries import SIGHT, fixtures_with, in_sight, is_obstacle, party_point, point_of, room_at
from game.rules.combat.components import Band
from game.rules.core.naming import name_of


def is_position_known(world: World, band: Entity) -> bool:
    """Return whether the party knows where a band stands. One that creeps is lost as soon as it is out of sight."""
    if not world.has(band, Creeping):
        return world.get(band, Band).is_noticed
    at = world.get(band, At)
    is_near = at.plan == world.the(Inside).plan and steps_between((at.x, at.y), party_point(world)) <= SIGHT
    return is_near and bool(in_sight(world)[at.y, at.x])


def fixture_name(world: World, entity: Entity) -> Text | None:
    """Return a fixture's name, or None for what the party would not walk up to on purpose."""
    if thing := world.find(entity, Thing):
        return Text(thing.name)
    if world.has(entity, Band):
        return name_of(world, entity) if is_position_known(world, entity) else None
    if chest := world.find(entity, Chest):
        return None if chest.is_open else Text("name.chest")
    if world.has(entity, Exit):
        return Text("name.exit")
    if (door := world.find(entity, Door)) and door.kind != "secret":
        if is_locked_or_barred(door):
            return Text("name.locked_door" if door.kind == "locked" else "name.barred_door")
        return _stairs_name(world, entity) if world.has(entity, Stairs) else None
    return None


def stops_the_party(world: World, entity: Entity) -> bool:
    if door := world.find(entity, Door):
        return door.kind != "secret" and (is_locked_or_barred(door) or world.has(entity, Stairs))
    return is_obstacle(world, entity) or world.has(entity, Exit)


def are_open_stairs(world: World, entity: Entity) -> bool:
    return world.has(entity, Stairs) and world.get(entity, Door).kind in ("open", "door")


def room_beyond(world: World, stairs: Entity) -> Entity:
    """Return the room that these stairs lead to."""
    return _room_with(world, world.get(stairs, Stairs).to)


def are_unused_stairs(world: World, entity: Entity) -> bool:
    """Return whether these are open stairs to a room where the party has not been."""
    return are_open_stairs(world, entity) and not world.get(room_beyond(world, entity), Room).is_visited


def newly_seen(world: World, before: Seen) -> list[Text]:
    """Return the names of the chests, stairs, locked doors and things that have come into sight since `before`.

    Those of a new room that is one step away are left out: its description is about to stop the party anyway.
    """
    plan = world.the(Inside).plan
    seen = world.get(plan, Seen).tiles
    return [
        name
        for entity, at in fixtures_with(world, plan, At)
        if seen[at.x, at.y] > before.tiles[at.x, at.y]
        and not world.has(entity, Band)
        and not _is_at_threshold_of(world, (at.x, at.y))
        and (name := fixture_name(world, entity))
    ]


def _is_at_threshold_of(world: World, point: Point) -> bool:
    """Return whether the point is in an unvisited room that the party stands next to."""
    inside = world.the(Inside)
    floor = world.get(inside.plan, Plan)
    around = floor.room_numbers.cells[inside.y - 1 : inside.y + 2, inside.x - 1 : inside.x + 2]
    room = world.find(room_at(world, inside.plan, point), Room)
    return room is not None and not room.is_visited and floor.room_numbers[point] in around.tobytes()


def _stairs_name(world: World, stairs: Entity) -> Text:
    rise = written_room(world, room_beyond(world, stairs)).floor - written_room(world, _room_with(world, stairs)).floor
    name = Text("name.stairs_up" if rise > 0 else "name.stairs_down" if rise < 0 else "name.stairs")
    return text("name.stairs_unused", stairs=name) if are_unused_stairs(world, stairs) else name


def _room_with(world: World, stairs: Entity) -> Entity:
    room = room_at(world, world.get(stairs, At).plan, point_of(world, stairs))
    assert room, "stairs are built inside rooms"
    return room
