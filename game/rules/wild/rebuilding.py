"""Rebuilds written castles for a wild land: by a twist, rooms are left out, added, or put in the place of others."""

from collections.abc import Collection, Iterator
from dataclasses import field, replace
from typing import Any, TypeVar

from engine.packs.content import Content, collection, of_content
from engine.packs.suggestions import suggestion
from engine.scenes.verbs import PassageId
from engine.texts.messages import tr
from engine.turns.agenda import Setup
from engine.values.frozen import frozen
from game.rules.castle.content import Adventure, Doorway, Legend, WrittenFloor, WrittenRoom
from game.rules.castle.generation.layout import layout_mistakes
from game.rules.castle.generation.twists_and_treasure import twists_of
from game.rules.core.units import AdventureId, Mistakes
from game.rules.wild.components import Deal

Part = TypeVar("Part")
SCENE_KEYS = ("scene", "on_return", "won", "routed", "fled", "captured", "woken")


@collection("rebuildings")
@frozen
class Rebuilding:
    """What is otherwise in a `castle` on a wild land, under any of these `twists`.

    It is `without` some rooms and the doors to them. Its `rooms` and `floors` are added, or replace those of their
    ids. `legends` redefine characters in the drawings of other rooms. `scenes` gives the passage that rooms, doors
    and fixtures play in place of another.
    """

    castle: AdventureId
    twists: tuple[str, ...]
    without: tuple[str, ...] = ()
    rooms: dict[str, WrittenRoom] = field(default_factory=dict)
    floors: dict[str, WrittenFloor] = field(default_factory=dict)
    legends: dict[str, Legend] = field(default_factory=dict)
    scenes: dict[PassageId, PassageId] = field(default_factory=dict)


def rebuilt_castles(content: Content, setup: Setup) -> Iterator[tuple[str, Adventure]]:
    """Yield the castles that were dealt and that their twists rebuild."""
    for site in deal.sites if (deal := content.dealt(Deal)) else ():
        if site.castle and rebuildings_of(content.written, site.castle):
            twists = twists_of(content, setup.seed, site.castle)
            yield site.castle, rebuilt(content.written, site.castle, _under(content.written, site.castle, twists))


@of_content
def rebuildings_of(content: Content, castle: str) -> tuple[str, ...]:
    return tuple(sorted(name for name, one in content.checked["rebuildings"].items() if one["castle"] == castle))


@of_content
def rebuilt(content: Content, castle: str, names: tuple[str, ...]) -> Adventure:
    """Return a castle with these rebuildings made, in this order."""
    written = content[Adventure][castle]
    rooms, floors, scenes = dict(written.rooms), dict(written.floors), dict[str, str]()
    for one in (content[Rebuilding][name] for name in names):
        rooms = {key: room for key, room in rooms.items() if key not in one.without} | one.rooms
        for key in (key for key in one.legends if key in rooms):
            rooms[key] = replace(rooms[key], legend=rooms[key].legend | one.legends[key])
        floors |= one.floors
        scenes |= one.scenes
    gone = {key for name in names for key in content[Rebuilding][name].without} - rooms.keys()
    levels = {str(room.floor) for room in rooms.values()}
    return replace(
        written,
        rooms={key: _refitted(room, gone, scenes) for key, room in rooms.items()},
        floors={level: floor for level, floor in floors.items() if level in levels},
    )


def trials_of(content: Content, name: str) -> Iterator[tuple[str, ...]]:
    """Yield the rebuildings that are made with this one, under each of its twists and the first value of the others."""
    one = content[Rebuilding][name]
    firsts = {twist: f"{twist}.{values[0]}" for twist, values in content[Adventure][one.castle].twists.items()}
    for pick in one.twists:
        yield _under(content, one.castle, (firsts | {pick.partition(".")[0]: pick}).values())


def rebuilding_mistakes(content: Content, name: str) -> Mistakes:
    """Yield what a rebuilding names in vain, or else what is wrong with the castle once it is made."""
    one = content[Rebuilding][name]
    castle = content[Adventure][one.castle]
    picks = [f"{twist}.{value}" for twist, values in castle.twists.items() for value in values]
    found: list[tuple[tuple[Any, ...], str]] = [
        ((key,), tr("there is no {} {!r}{}", tr(what), named, suggestion(named, known)))
        for key, what, names, known in (
            ("twists", "twist", one.twists, picks),
            ("without", "room", one.without, [*castle.rooms]),
            ("legends", "room", tuple(one.legends), [*castle.rooms]),
        )
        for named in names
        if named not in known
    ]
    for names in () if found else trials_of(content, name):
        trial = rebuilt(content, one.castle, names)
        found += [*trial.mistakes()] or layout_mistakes(content.with_entries([(one.castle, trial)]), one.castle)
    for path, message in found:
        is_elsewhere = path[0] == "rooms" and len(path) > 1 and path[1] not in one.rooms
        yield ((), tr("in {}, {}", path[1], message)) if is_elsewhere else (path, message)


def _under(content: Content, castle: str, twists: Collection[str]) -> tuple[str, ...]:
    names = rebuildings_of(content, castle)
    return tuple(name for name in names if any(pick in twists for pick in content[Rebuilding][name].twists))


def _refitted(room: WrittenRoom, gone: Collection[str], scenes: dict[str, str]) -> WrittenRoom:
    doors = {
        other: _retold(door, scenes) if isinstance(door, Doorway) else door
        for other, door in room.doors.items()
        if other not in gone
    }
    return replace(
        _retold(room, scenes),
        doors=doors,
        bands={name: _retold(band, scenes) for name, band in room.bands.items()},
        chests={name: _retold(chest, scenes) for name, chest in room.chests.items()},
        things={name: _retold(thing, scenes) for name, thing in room.things.items()},
    )


def _retold(part: Part, scenes: dict[str, str]) -> Part:
    changes: Any = {key: scenes[passage] for key in SCENE_KEYS if (passage := getattr(part, key, None)) in scenes}
    return replace(part, **changes) if changes else part  # type: ignore[type-var]
