"""Doors that are locked, barred or secret, stairs, and shutting a door behind the party."""

from collections.abc import Iterator
from dataclasses import replace

from engine import Check, Entity, Offer, System, Text, World, command, offers, on, text
from engine.grid.points import DIRECTIONS
from engine.scenes.interpreter import Scene
from engine.values.frozen import frozen
from game.rules.castle.components import At, Door, Exploring, Inside, Room, Seen, Stairs
from game.rules.castle.content import PASSABLE, DoorKind, DoorStyle
from game.rules.castle.events import Bumped, Reached
from game.rules.castle.movement.party_placement import put_party
from game.rules.castle.plan_queries import free_spot_near, look_around, named_in_castle, party_point, set_tile, tile_at
from game.rules.castle.verbs import Bar, Open, Unbar
from game.rules.core.daily_tries import has_tried_today, use_todays_try
from game.rules.core.dice import D3
from game.rules.core.naming import goods_name, name_of
from game.rules.heroes.party import living
from game.rules.items.inventory import find_in_party
from game.rules.magic.content import Spell
from game.rules.magic.effects import Unlock
from game.rules.magic.spell_uses import castable_effects

SECRET_DOOR_NEED = 3


@command("shut")
@frozen
class Shut:
    door: Entity


def is_locked_or_barred(door: Door) -> bool:
    return door.kind in ("locked", "barred")


def _style_of(world: World, door: Entity) -> DoorStyle:
    return world.content[DoorStyle][world.get(door, Door).style]


def _change_kind(world: World, entity: Entity, kind: DoorKind) -> None:
    for end in filter(None, (entity, world.get(entity, Door).twin)):
        world.set(end, replace(world.get(end, Door), kind=kind))
        style, stairs = _style_of(world, end), world.find(end, Stairs)
        set_tile(world, world.get(end, At), style.locked if kind == "barred" else stairs.tile if stairs else style.shut)


def open_door(world: World, entity: Entity) -> None:
    """Make a locked, barred or secret door an ordinary one, and mark this end of it as seen."""
    _change_kind(world, entity, "door")
    at = world.get(entity, At)
    world.set(at.plan, Seen(world.get(at.plan, Seen).tiles.with_cell((at.x, at.y), 1)))
    look_around(world)


def secret_doors(world: World, room: Entity) -> list[Entity]:
    return [door for door in world.get(room, Room).doors if world.get(door, Door).kind == "secret"]


def reveal(world: World, door: Entity, finder: Entity) -> None:
    open_door(world, door)
    world.tell(text("news.secret_door", hero=name_of(world, finder)), "gain")


def doors_beside_party(world: World) -> Iterator[tuple[Entity, Door]]:
    (x, y), plan = party_point(world), world.the(Inside).plan
    for dx, dy in DIRECTIONS:
        standing = world.having(At(plan, x + dx, y + dy))
        if len(standing) == 1 and (door := world.find(standing[0], Door)):
            yield standing[0], door


def _door_between(world: World, rooms: tuple[str, str]) -> Entity | None:
    room = world.find(named_in_castle(world, "room", rooms[0]), Room)
    return next((door for door in room.doors if {*world.get(door, Door).rooms} == {*rooms}), None) if room else None


def _finds_without_rolling(world: World, hero: Entity) -> bool:
    """Return whether the hero has an unlimited unlock spell. It counts as cast, to spare casting it in each room."""
    return any(world.content[Spell][spell].uses is None for spell, _ in castable_effects(world, hero, Unlock))


class SecretDoorSystem(System):
    """Each hero finds a secret door on a 3 of the d3, rolled secretly on entering its room, once a day."""

    before = ("base.Carrying",)

    @on(Reached)
    def search(self, world: World, reached: Reached) -> None:
        for door in secret_doors(world, reached.place) if world.has(reached.place, Room) else ():
            if finder := next((hero for hero in living(world) if self._finds(world, hero, door)), None):
                reveal(world, door, finder)

    def _finds(self, world: World, hero: Entity, door: Entity) -> bool:
        if _finds_without_rolling(world, hero):
            return True
        if has_tried_today(world, hero, door):
            return False
        use_todays_try(world, hero, door)
        check = Check("secret_door", text("roll.search", hero=name_of(world, hero)), D3, SECRET_DOOR_NEED, actor=hero)
        return world.roll(check, stream="secret door " + "/".join(world.get(door, Door).rooms), secret=True)


class DoorSystem(System):
    @on(Bumped)
    def try_door(self, world: World, bumped: Bumped) -> None:
        door = world.find(bumped.entity, Door)
        if door is None:
            return
        if not is_locked_or_barred(door):
            far_end = world.get(world.get(bumped.entity, Stairs).to, At)
            world.tell(Text("news.stairs"))
            put_party(world, far_end.plan, free_spot_near(world, far_end.plan, (far_end.x, far_end.y)))
        elif door.kind == "locked" and door.key and find_in_party(world, door.key):
            world.tell(text("news.unlocked", key=goods_name(world, door.key)), "gain")
            open_door(world, bumped.entity)
        elif door.scene:
            world.push(Scene(door.scene, subject=bumped.entity))
        else:
            world.tell(Text(f"news.door_{door.kind}"))

    @on(Open)
    def open_by_scene(self, world: World, verb: Open) -> None:
        if (entity := _door_between(world, verb.open)) and world.get(entity, Door).kind not in PASSABLE:
            open_door(world, entity)

    @on(Unbar)
    def unbar_by_scene(self, world: World, verb: Unbar) -> None:
        room = world.find(named_in_castle(world, "room", verb.unbar), Room)
        for door in room.doors if room else ():
            if world.get(door, Door).kind == "barred":
                open_door(world, door)

    @on(Bar)
    def bar_by_scene(self, world: World, verb: Bar) -> None:
        if (entity := _door_between(world, verb.bar)) and world.get(entity, Door).kind != "secret":
            _change_kind(world, entity, "barred")

    @offers(Shut, during=Exploring)
    def offer_shut(self, world: World, _prompt: Exploring) -> Iterator[Offer]:
        for entity, _ in doors_beside_party(world):
            at = world.get(entity, At)
            if tile_at(world, at.plan, (at.x, at.y)) == _style_of(world, entity).open:
                yield Offer(Shut(entity), Text("do.shut"), detail=Text("detail.shut"))

    @on(Shut)
    def shut(self, world: World, shut: Shut) -> None:
        set_tile(world, world.get(shut.door, At), _style_of(world, shut.door).shut)
        world.tell(Text("news.shut"))
