"""Putting the party on a tile, and what follows from it: rooms left and entered, things seen."""

from dataclasses import replace

from engine import ROOT, Entity, Text, World
from engine.grid.points import Point, steps_between
from engine.scenes.interpreter import Scene, words_in
from engine.turns.seats import waits_for_gm
from game.rules.castle.components import Door, HazardsStir, Inside, Room, WayBack
from game.rules.castle.content import Adventure, WrittenRoom, is_under_the_sky
from game.rules.castle.events import Leaving, Reached, WentIndoors
from game.rules.castle.ground import castle_of, named_in_castle, point_of, room_at


def written_room(world: World, room: Entity) -> WrittenRoom:
    return world.content[Adventure][castle_of(world, room)].rooms[world.get(room, Room).key]


def is_open_to_the_sky(world: World, room: Entity | None) -> bool:
    """Return whether a room is outdoors. None stands for the way in, before the first room."""
    return room is None or is_under_the_sky(world.content, written_room(world, room))


def put_party(world: World, plan: Entity, point: Point, *, is_last: bool = False) -> None:
    """If it `is_last` of what its caller does, hazards can stir at once, without a turn of the agenda."""
    before = world.the(Inside)
    left, entered = room_at(world, before.plan, (before.x, before.y)), room_at(world, plan, point)
    if left and left != entered and before.room:
        world.emit(Leaving(left, is_open_to_the_sky(world, entered or _room_toward(world, left, point))))
        world.set(ROOT, WayBack(before.plan, before.x, before.y))
    world.set(ROOT, Inside(before.adventure, plan, *point, entered or before.room, before.stowed))
    if entered and is_open_to_the_sky(world, before.room) and not is_open_to_the_sky(world, entered):
        world.emit(WentIndoors())
    stir = HazardsStir(in_new_room=entered is not None and entered != left)
    if entered and (entered != left or not before.room):
        world.push(stir)
        _enter_room(world, entered, is_another=entered != before.room)
    elif is_last and not waits_for_gm(world, stir):
        world.emit(stir)
    else:
        world.push(stir)


def _room_toward(world: World, left: Entity, point: Point) -> Entity:
    """Return the room behind the door that is nearest to a point just outside the room `left`."""
    room = world.get(left, Room)
    if not room.doors:
        return left
    door = world.get(min(room.doors, key=lambda door: steps_between(point_of(world, door), point)), Door)
    return named_in_castle(world, "room", next(key for key in door.rooms if key != room.key)) or left


def _enter_room(world: World, entity: Entity, *, is_another: bool) -> None:
    room, written = world.get(entity, Room), written_room(world, entity)
    if is_another:
        hooks = (room.is_visited and written.on_return, world.content[Adventure][world.the(Inside).adventure].on_room)
        world.push(*(Scene(passage, subject=entity) for passage in hooks if passage))
    if not room.is_visited:
        world.set(entity, replace(room, is_visited=True))
        scene = Scene(written.scene or "", subject=entity)
        world.tell(Text(written.name), "heading")
        world.tell(words_in(world, scene, written.text), "story")
        world.push(scene)
    world.emit(Reached(entity))
