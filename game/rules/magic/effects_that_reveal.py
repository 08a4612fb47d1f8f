"""Effects that show or open what is hidden."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine import ROOT, Entity, System, Text, World, answers, text
from engine.turns.dice import Stream
from game.rules.castle.chests import chests_at_hand, open_chest
from game.rules.castle.components import AtChest, Darkness, Door, Exploring, Inside, Plan, Room, Spellproof
from game.rules.castle.doors import doors_beside_party, open_door, reveal, secret_doors
from game.rules.castle.plan_queries import fixtures_with, look_around, named_in_castle, point_of, room_at
from game.rules.combat.components import Band
from game.rules.combat.fighters import is_at_peace
from game.rules.core.naming import card_name, goods_name, name_of
from game.rules.items.components import Item, Unnamed
from game.rules.items.content import bottle_kinds
from game.rules.items.events import BottleNamed
from game.rules.items.inventory import party_items
from game.rules.land.components import Foreseen, Lurking, Settlement, Site, Stop, Travelling, Whereabouts
from game.rules.land.content import Encounter
from game.rules.land.encounters import draw_encounter
from game.rules.land.travel import heading, heading_of
from game.rules.magic import effects
from game.rules.magic.aims import Aim, Source

LIES_ONE_IN = 6


def lie_stream(world: World, subject: str) -> Stream | None:
    """Return the stream for a lie, or None if the truth is told. Seed and subject fix it, so asking again is no use."""
    stream = Stream(world.seed, f"lie/{subject}")
    return stream if stream.below(LIES_ONE_IN) == 0 else None


def current_room(world: World) -> Entity | None:
    inside = world.find(ROOT, Inside)
    return inside.room if inside else None


def known_exits(world: World) -> Iterator[tuple[Entity, Entity, Text]]:
    """Yield each known door of this room, the room behind it, and its heading."""
    if not (here := current_room(world)):
        return
    room = world.get(here, Room)
    for entity in room.doors:
        door = world.get(entity, Door)
        beyond = named_in_castle(world, "room", next(key for key in door.rooms if key != room.key))
        if beyond and door.kind != "secret":
            x, y = point_of(world, entity)
            yield entity, beyond, heading_of(x - room.x, y - room.y)


def bands_in(world: World, room: Entity) -> list[Entity]:
    plan = world.get(room, Room).plan
    return [band for band, _ in fixtures_with(world, plan, Band) if room_at(world, plan, point_of(world, band)) == room]


def _cards_of(world: World, bands: list[Entity]) -> list[str]:
    return [card for band in bands for card, _ in world.get(band, Band).cards]


class RevealingSystem(System):
    @answers(effects.Light)
    def light(self, world: World, _effect: effects.Light, _source: Source) -> Iterator[Aim]:
        """Light the room that the party is in or stands next to. It stays lit."""
        if not (inside := world.find(ROOT, Inside)):
            return
        unlit, numbers = world.get(inside.plan, Darkness).rooms, world.get(inside.plan, Plan).room_numbers.cells
        near = numbers[inside.y - 1 : inside.y + 2, inside.x - 1 : inside.x + 2]
        still_dark = tuple(number for number in unlit if number not in near)

        def act() -> None:
            world.set(inside.plan, Darkness(still_dark))
            world.tell(Text("news.light"), "gain")
            look_around(world)

        if still_dark != unlit:
            yield Aim(None, act)

    @answers(effects.Unlock)
    def unlock(self, world: World, _effect: effects.Unlock, source: Source) -> Iterator[Aim]:
        def unlock_door(door: Entity) -> None:
            open_door(world, door)
            world.tell(Text("news.door_opens"), "gain")

        def search(room: Entity) -> None:
            if not (doors := secret_doors(world, room)):
                world.tell(Text("news.no_secret_door"))
            for door in doors:
                reveal(world, door, source.hero)

        if not is_at_peace(world):
            return
        for chest in chests_at_hand(world):
            yield Aim(chest, partial(open_chest, world, chest), Text("name.chest"))
        if (room := current_room(world)) and not world.nearest(AtChest):
            for entity, door in doors_beside_party(world):
                if door.kind == "locked" and not world.has(entity, Spellproof):
                    yield Aim(entity, partial(unlock_door, entity), Text("name.locked_door"))
            yield Aim(room, partial(search, room), Text("do.search"))


class ForesightSystem(System):
    @answers(effects.Identify)
    def identify(self, world: World, _effect: effects.Identify, _source: Source) -> Iterator[Aim]:
        def act(item: Entity, bottle: Unnamed) -> None:
            said, name = world.get(item, Item).kind, name_of(world, item)
            if lie := lie_stream(world, f"bottle {bottle.number}"):
                said = lie.pick([kind for kind in bottle_kinds(world.content) if kind != said])
            world.set(item, replace(bottle, said=said))
            world.tell(text("news.identified", bottle=name, drink=goods_name(world, said)))
            world.emit(BottleNamed(world.get(item, Item).kind, said, is_sure=False))

        for item, _ in party_items(world) if is_at_peace(world) else ():
            if (bottle := world.find(item, Unnamed)) and not bottle.said:
                yield Aim(item, partial(act, item, bottle))

    @answers(effects.Foresee)
    def foresee(self, world: World, _effect: effects.Foresee, _source: Source) -> Iterator[Aim]:
        def act() -> None:
            if current_room(world):
                ways = [(way, _cards_of(world, bands_in(world, room))) for _, room, way in known_exits(world)]
            else:
                here = world.the(Whereabouts).stop
                ways = [(heading(world, here, to), self._cards_ahead(world, to)) for to in world.get(here, Stop).roads]
            for way, cards in ways:
                names = [card_name(world, card) for card in dict.fromkeys(cards)]
                world.tell(text("news.foreseen" if names else "news.foreseen_clear", heading=way, hazards=names))

        top = world.top()
        if top and isinstance(top[1], Exploring | Travelling):
            yield Aim(None, act)

    def _cards_ahead(self, world: World, stop: Entity) -> list[str]:
        """Return the cards that wait at a circle. Its encounter is rolled now, and is the one met there."""
        if lurking := world.find(stop, Lurking):
            return _cards_of(world, [lurking.band])
        if world.has(stop, Settlement) or world.has(stop, Site):
            return []
        if not world.has(stop, Foreseen):
            world.set(stop, Foreseen(draw_encounter(world, stop, night=False)))
        encounter = world.get(stop, Foreseen).encounter
        return list(world.content[Encounter][encounter].hazards) if encounter else []
