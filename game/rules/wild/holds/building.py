"""Puts a dealt hold together as an ordinary adventure."""

from dataclasses import fields, replace
from operator import attrgetter
from typing import Any

from engine.packs.content import Content, of_content
from engine.turns.dice import Stream
from game.rules.castle.content import (
    Adventure,
    DoorKind,
    Doorway,
    Mark,
    RoomInside,
    WrittenFloor,
    WrittenRoom,
)
from game.rules.wild.components import DealtHold
from game.rules.wild.holds.content import (
    BACK,
    ONWARD,
    HoldLevel,
    Master,
    RoomOfAHold,
    SetPiece,
    Theme,
    ThemeRoom,
)
from game.rules.wild.holds.garrisons import bands_of
from game.rules.wild.holds.loops import lay_loops

INSIDE_FIELDS = tuple(one.name for one in fields(RoomInside))
_values_of = attrgetter(*INSIDE_FIELDS)


def hall_of(master: str) -> str:
    return f"{master}_hall"


def wish_of(master: str) -> str:
    return f"{master}_wish"


def rooms_of(content: Content, dealt: DealtHold) -> dict[str, RoomOfAHold]:
    """Return a hold's rooms with its traces and treasure in them, but with no places or garrison yet.

    A room that holds the same is the same object in every hold.
    """
    (gate, _, vault, *plain), master, pieces = dealt.rooms, content[Master][dealt.master], content[SetPiece]
    own, traced = content[ThemeRoom], (gate, *plain)
    rooms: dict[str, RoomOfAHold] = {name: own[name] for name in dealt.rooms}
    for number, name in enumerate(traced[: len(master.traces)]):
        rooms[name] = _with_traces(content, name, dealt.master, tuple(master.traces)[number :: len(traced)])
    rooms[vault] = _with_treasure(content, vault, dealt.level)
    rooms |= {name: pieces[name] for name in dealt.pieces}
    return rooms | {hall_of(dealt.master): master.hall, wish_of(dealt.master): master.wish}


@of_content
def _with_traces(content: Content, name: str, master: str, traces: tuple[str, ...]) -> ThemeRoom:
    room = content[ThemeRoom][name]
    return replace(room, things=room.things | {trace: content[Master][master].traces[trace] for trace in traces})


@of_content
def _with_treasure(content: Content, name: str, level: str) -> ThemeRoom:
    room, treasures = content[ThemeRoom][name], content[HoldLevel][level].treasures
    first = {key: replace(chest, one_of=treasures) for key, chest in list(room.chests.items())[:1]}
    return replace(room, chests=room.chests | first)


def build_hold(content: Content, seed: str, dealt: DealtHold) -> Adventure:
    master, level, theme = content[Master][dealt.master], content[HoldLevel][dealt.level], content[Theme][dealt.theme]
    return Adventure(
        name=master.name,
        about=master.about,
        levels=(level.level, level.level + 1),
        seal_xp=level.seal_xp,
        party=level.party,
        entrance=dealt.rooms[0],
        rooms=_placed_rooms(content, seed, dealt),
        legend=theme.legend,
        floors={"0": WrittenFloor(theme.surround)},
        epilogue=master.epilogue,
        gap=theme.gap,
        only_wild=True,
        scale=level.scale,
    )


def _placed_rooms(content: Content, seed: str, dealt: DealtHold) -> dict[str, WrittenRoom]:
    """Return a hold's rooms in their places, with their doors and bands, the nearest to the gate first."""
    stream, theme, pieces = Stream(seed, f"{dealt.theme}/build"), content[Theme][dealt.theme], content[SetPiece]
    (gate, key, vault, *plain), written = dealt.rooms, rooms_of(content, dealt)
    nooks = [name for name in dealt.pieces if pieces[name].lies == "nook"]
    on_the_way = [name for name in dealt.pieces if name not in nooks]
    loops = lay_loops(stream, len(on_the_way), len(nooks))
    dead_ends = [hall_of(dealt.master), wish_of(dealt.master), key, vault, *nooks]
    cells = [loops.gate, *loops.in_line, *loops.plain, *loops.dead_ends]
    names = dict(zip(cells, [gate, *on_the_way, *plain, *dead_ends], strict=True))
    doors: dict[str, dict[str, DoorKind | Doorway]] = {name: {} for name in written}
    for near, far in (map(names.__getitem__, way) for way in (*map(reversed, loops.back.items()), loops.closing)):
        if far == vault:
            doors[near][far] = Doorway("locked", theme.key, theme.locked, spellproof=True)
        else:
            doors[near][far] = "barred" if near in on_the_way and pieces[near].bars else stream.pick(theme.doors)
    back = {names[cell]: names[near] for cell, near in loops.back.items()}
    bands, at = bands_of(content, seed, dealt, written), {name: cell for cell, name in names.items()}
    own = {name: {"at": at[name], "doors": doors[name], "bands": bands[name]} for name in _outward(gate, doors)}
    return {name: placed_room(written[name], theme, back.get(name), own[name]) for name in own}


def placed_room(written: RoomOfAHold, theme: Theme, back: str | None, own: dict[str, Any]) -> WrittenRoom:
    """Return a room in a hold of this theme, with its `own` fields there. The first of its doors leads onward."""
    values = dict(zip(INSIDE_FIELDS, _values_of(written), strict=True))
    values["edge"], values["ground"] = written.edge or theme.edge, written.ground or theme.ground
    if marks := [(key, mark) for key, mark in written.legend.items() if isinstance(mark, Mark) and mark.door]:
        rooms = {BACK: back, ONWARD: next(iter(own["doors"]), None)}
        values["legend"] = written.legend | {character: _leading_to(mark, rooms) for character, mark in marks}
    values.update(own)
    return WrittenRoom(**values)


def _outward(gate: str, doors: dict[str, dict[str, DoorKind | Doorway]]) -> list[str]:
    """Return the rooms, nearest to the gate first."""
    order = [gate]
    for name in order:
        order += [other for other in doors[name] if other not in order]
    return order


def _leading_to(mark: Mark, rooms: dict[str, str | None]) -> Mark:
    """Return a door's mark that names the room that really lies back or onward."""
    return Mark(mark.fixture, rooms.get(mark.door or "") or mark.door, mark.exit, mark.tile)
