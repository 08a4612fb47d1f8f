"""Puts a dealt hold together as an ordinary adventure."""

from dataclasses import fields, replace
from functools import partial
from operator import attrgetter
from typing import Any

from engine.grid.points import Point
from engine.packs.content import Content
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
from game.rules.core.units import ASLEEP
from game.rules.wild.components import DealtHold
from game.rules.wild.holds.content import (
    BACK,
    ONWARD,
    HoldBand,
    HoldLevel,
    Master,
    RoomOfAHold,
    SetPiece,
    Theme,
    ThemeRoom,
)
from game.rules.wild.holds.garrisons import filled_band
from game.rules.wild.holds.loops import lay_loops

INSIDE_FIELDS = tuple(one.name for one in fields(RoomInside))
_values_of = attrgetter(*INSIDE_FIELDS)
GARRISON = (HoldBand(), HoldBand(aggression=ASLEEP, strength=120))
"""The bands that stand in plain rooms."""


def hall_of(master: str) -> str:
    return f"{master}_hall"


def wish_of(master: str) -> str:
    return f"{master}_wish"


def build_hold(content: Content, seed: str, dealt: DealtHold) -> Adventure:
    master, level, theme = content[Master][dealt.master], content[HoldLevel][dealt.level], content[Theme][dealt.theme]
    return Adventure(
        name=master.name,
        about=master.about,
        levels=(level.level, level.level + 1),
        seal_xp=level.seal_xp,
        party=level.party,
        entrance=dealt.rooms[0],
        rooms=_HoldBuilder(content, seed, dealt).rooms(),
        legend=theme.legend,
        floors={"0": WrittenFloor(theme.surround)},
        epilogue=master.epilogue,
        gap=theme.gap,
        only_wild=True,
        scale=level.scale,
    )


class _HoldBuilder:
    def __init__(self, content: Content, seed: str, dealt: DealtHold) -> None:
        self._dealt, self._theme, self._master = dealt, content[Theme][dealt.theme], content[Master][dealt.master]
        self._stream, self._level = Stream(seed, f"{dealt.theme}/build"), content[HoldLevel][dealt.level]
        self._band = partial(filled_band, content, self._stream, dealt)
        self._pieces = {name: content[SetPiece][name] for name in dealt.pieces}
        self._written: dict[str, RoomOfAHold] = {name: content[ThemeRoom][name] for name in dealt.rooms}
        self._written |= self._pieces
        self._written |= {hall_of(dealt.master): self._master.hall, wish_of(dealt.master): self._master.wish}
        self._changes: dict[str, dict[str, Any]] = {key: {} for key in self._written}

    def rooms(self) -> dict[str, WrittenRoom]:
        gate, key, vault, *plain = self._dealt.rooms
        nooks = [name for name, piece in self._pieces.items() if piece.lies == "nook"]
        on_the_way = [name for name in self._pieces if name not in nooks]
        loops = lay_loops(self._stream, len(on_the_way), len(nooks))
        dead_ends = [hall_of(self._dealt.master), wish_of(self._dealt.master), key, vault, *nooks]
        cells = [loops.gate, *loops.in_line, *loops.plain, *loops.dead_ends]
        names = dict(zip(cells, [gate, *on_the_way, *plain, *dead_ends], strict=True))
        ways = [(names[near], names[far]) for near, far in (*map(reversed, loops.back.items()), loops.closing)]
        self._add_traces([gate, *plain])
        self._add_garrison(plain)
        self._add_treasure(vault)
        doors: dict[str, dict[str, DoorKind | Doorway]] = {name: {} for name in self._written}
        for near, far in ways:
            doors[near][far] = self._door(near, far, vault)
        back = {far: near for near, far in reversed(ways)}
        order = _outward(gate, doors)
        at = {name: cell for cell, name in names.items()}
        return {name: self._room(name, at[name], back.get(name), doors[name]) for name in order}

    def _door(self, near: str, far: str, vault: str) -> DoorKind | Doorway:
        if far == vault:
            return Doorway("locked", self._theme.key, self._theme.locked, spellproof=True)
        if near in self._pieces and self._pieces[near].bars:
            return "barred"
        return self._stream.pick(self._theme.doors)

    def _add_traces(self, rooms: list[str]) -> None:
        for number, (name, trace) in enumerate(self._master.traces.items()):
            room = rooms[number % len(rooms)]
            self._changes[room].setdefault("things", dict(self._written[room].things))[name] = trace

    def _add_garrison(self, plain: list[str]) -> None:
        empty = [name for name in plain if not (self._written[name].bands or self._written[name].things)]
        for room, band in zip(self._stream.dealt(empty, len(plain) // 2), GARRISON, strict=False):
            self._changes[room]["bands"] = {f"{room}_garrison": self._band(band)}

    def _add_treasure(self, vault: str) -> None:
        chests = self._written[vault].chests
        for name in list(chests)[:1]:
            self._changes[vault]["chests"] = chests | {name: replace(chests[name], one_of=self._level.treasures)}

    def _room(self, name: str, at: Point, back: str | None, doors: dict[str, DoorKind | Doorway]) -> WrittenRoom:
        written = self._written[name]
        bands = {key: self._band(band) for key, band in written.bands.items()}
        return placed_room(written, self._theme, back, {"at": at, "doors": doors, "bands": bands} | self._changes[name])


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
