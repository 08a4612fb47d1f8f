"""Puts the party on a tile, however it got there, and handles the rooms that it leaves and enters."""

from dataclasses import replace

from engine import ROOT, Entity, Text, World
from engine.grid.paths import shortest_path
from engine.grid.points import Point
from engine.scenes.interpreter import Scene, words_in
from engine.turns.seats import waits_for_gm
from game.rules.castle.components import At, HazardsStir, Inside, Plan, Room, WayBack
from game.rules.castle.content import Adventure, WrittenRoom, is_under_the_sky
from game.rules.castle.events import Discovered, Leaving, PartyMoved, Reached, Stepped, WentIndoors
from game.rules.castle.plan_queries import castle_of, room_at, routing_on, walkable
from game.rules.heroes.party import living


def written_room(world: World, room: Entity) -> WrittenRoom:
    return world.content[Adventure][castle_of(world, room)].rooms[world.get(room, Room).key]


def is_open_to_the_sky(world: World, room: Entity | None) -> bool:
    """Return whether a room is outdoors. None stands for the way in, before the first room."""
    return room is None or is_under_the_sky(world.content, written_room(world, room))


def leads_outdoors(world: World, left: Entity, to: At) -> bool:
    """Return whether a tile is in an outdoor room, or on a way from the room `left` whose nearest other end is."""
    if entered := room_at(world, to.plan, (to.x, to.y)):
        return is_open_to_the_sky(world, entered)
    floor = world.get(to.plan, Plan)
    numbers = floor.room_numbers.cells
    ground = walkable(world, to.plan) & (numbers != (floor.rooms.index(left) + 1 if left in floor.rooms else -1))
    path = shortest_path(ground, (to.x, to.y), ground & (numbers > 0))
    return bool(path) and is_open_to_the_sky(world, room_at(world, to.plan, path[-1]))


def put_party(world: World, plan: Entity, point: Point, *, is_last: bool = False) -> None:
    """Move the party to a tile.

    With `is_last`, the caller has no more to do, so hazards react at once, without a turn of the agenda.
    """
    before = world.the(Inside)
    left, entered = room_at(world, before.plan, (before.x, before.y)), room_at(world, plan, point)
    if left and left != entered and before.room:
        world.emit(Leaving(left, At(plan, *point)))
        world.set(ROOT, WayBack(before.plan, before.x, before.y))
    world.set(ROOT, Inside(before.adventure, plan, *point, entered or before.room, before.stowed))
    world.emit(Stepped(ROOT, plan, *point))
    if world.registry.handlers[Stepped] and not living(world):
        return  # The step has been the end of the party.
    if entered and is_open_to_the_sky(world, before.room) and not is_open_to_the_sky(world, entered):
        world.emit(WentIndoors())
    stir = HazardsStir(in_new_room=entered is not None and entered != left)
    is_stepwise = routing_on(world, plan).is_stepwise
    if entered and (entered != left or not before.room):
        world.push(stir)
        _enter_room(world, entered, is_another=entered != before.room)
    elif is_last and not is_stepwise and not waits_for_gm(world, stir):
        world.emit(stir)
    else:
        world.push(stir)
    if is_stepwise:  # Last, so that the map has answered, and its scenes are played, before hazards stir.
        world.emit(PartyMoved(At(before.plan, before.x, before.y), At(plan, *point), is_step=is_last))


def _enter_room(world: World, entity: Entity, *, is_another: bool) -> None:
    room, written = world.get(entity, Room), written_room(world, entity)
    if is_another:
        hooks = (room.is_visited and written.on_return, world.content[Adventure][world.the(Inside).adventure].on_room)
        world.push(*(Scene(passage, subject=entity) for passage in hooks if passage))
    if not room.is_visited:
        world.set(entity, replace(room, is_visited=True))
        scene = Scene(written.scene or "", subject=entity)
        world.mark("room", f"{castle_of(world, entity)}/{room.key}", Text(written.name))
        world.tell(Text(written.name), "heading")
        world.tell(words_in(world, scene, written.text), "story")
        world.push(scene)
        world.emit(Discovered(entity))
    world.emit(Reached(entity))
