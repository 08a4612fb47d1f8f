"""Castles that a mod's function lays out from the seed, with copies of the rooms that are written for them."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar, get_args

from engine import Registry, RuleError
from engine.errors import PackError, Problem
from engine.errors.mod_errors import mod_error
from engine.grid.points import Point
from engine.packs.content import Content, Deferred
from engine.packs.suggestions import advice
from engine.texts.messages import tr
from engine.turns.agenda import Setup
from engine.turns.dice import Stream
from engine.values.frozen import frozen
from game.rules.castle.content import Adventure, DoorKind, Doorway, WrittenBand, WrittenChest, WrittenRoom
from game.rules.combat.content import Card
from game.rules.items.content import Goods

T = TypeVar("T")
LAST_CELL = 40


class Blueprint:
    """A castle that is being laid out. It begins with no rooms, and the first to be added is the entrance."""

    def __init__(self, content: Content, seed: str, site: str) -> None:
        self._content, self._stream = content, Stream(seed, f"{site}/blueprint")
        self._written = content[Adventure][site]
        self._rooms: dict[str, WrittenRoom] = {}

    def random(self, limit: int) -> int:
        """Return an integer in [0, limit) that follows from the seed and the site."""
        return self._stream.below(limit)

    def add_room(self, room: str, like: str, at: Point, floor: int = 0) -> None:
        """Add a copy of the written room `like`, without its doors, at a column and row from 0 to 40.

        If its id is another, its bands, chests and things are called `ROOM_ID`.
        """
        _must_be_among(like, self._written.rooms, tr("written room"))
        if room in self._rooms or any((one.at, one.floor) == (at, floor) for one in self._rooms.values()):
            raise RuleError(tr("there is already a room called {!r}, or one at {}", room, at))
        if not all(0 <= cell <= LAST_CELL for cell in at):
            raise RuleError(tr("a column or a row is 0 to {}, and not {}", LAST_CELL, at))
        written, prefix = self._written.rooms[like], f"{room}_" * (room != like)

        def renamed(fixtures: dict[str, T]) -> dict[str, T]:
            return {prefix + name: fixture for name, fixture in fixtures.items()}

        placed = replace(written, at=at, corner=None, floor=floor, doors={}, bands=renamed(written.bands))
        self._rooms[room] = replace(placed, chests=renamed(written.chests), things=renamed(written.things))

    def add_door(self, room: str, other: str, kind: DoorKind = "door", key: str | None = None) -> None:
        """Join two rooms, by stairs unless they lie side by side. A locked door opens to the item `key`."""
        _must_be_among(other, self._rooms, "room")
        _must_be_among(kind, get_args(DoorKind), tr("kind of door"))
        if key:
            _must_be_among(key, self._content[Goods], "item")
        self._room(room).doors[other] = Doorway(kind, key)

    def add_band(self, room: str, hazards: Mapping[str, int], aggression: int | None = None) -> None:
        """Put so many of each card in a room. Their aggression, 1 to 6, is rolled unless it is given."""
        for card in hazards:
            _must_be_among(card, self._content[Card], "card")
        if min(hazards.values(), default=0) < 1 or aggression not in (None, *range(1, 7)):
            raise RuleError(tr("a band has at least one of each card, and an aggression of 1 to 6"))
        bands = self._room(room).bands
        bands[f"{room}_band_{len(bands) + 1}"] = WrittenBand(dict(hazards), aggression=aggression)

    def add_chest(self, room: str, coins: int = 0, items: Sequence[str] = ()) -> None:
        """Put a chest with these coins and the items of these ids in a room."""
        for item in items:
            _must_be_among(item, self._content[Goods], "item")
        chests = self._room(room).chests
        chests[f"{room}_chest_{len(chests) + 1}"] = WrittenChest((coins, coins), tuple(items))

    def _room(self, room: str) -> WrittenRoom:
        _must_be_among(room, self._rooms, "room")
        return self._rooms[room]

    def _finished(self) -> Adventure:
        levels = {str(room.floor) for room in self._rooms.values()}
        floors = {level: floor for level, floor in self._written.floors.items() if level in levels}
        return replace(self._written, rooms=self._rooms, floors=floors, entrance=next(iter(self._rooms), ""))


def _must_be_among(name: str, known: Collection[str], what: str) -> None:
    if name not in known:
        raise RuleError(tr("there is no {} {!r}{}", tr(what), name, advice(name, known)))


@frozen
class CastleGenerator:
    """One of the registry's generators."""

    registry: Registry
    site: str
    lay_out: Callable[[Blueprint], object]

    def __call__(self, content: Content, setup: Setup) -> Iterator[tuple[str, Deferred]]:
        self._need_a_site(content)
        yield self.site, Deferred(Adventure, partial(self.castle, content.written, setup.seed))

    def castle(self, content: Content, seed: str) -> Adventure:
        """Return the castle of a seed. Raises `ModError` or `PackError`, with the mod's line."""
        self._need_a_site(content)
        blueprint = Blueprint(content, seed, self.site)
        try:
            self.lay_out(blueprint)
        except Exception as error:
            raise mod_error(error, self.registry) or error from None
        castle = blueprint._finished()
        for path, message in castle.mistakes():
            raise self._fault(tr("on seed {}, {}: {}", seed, ".".join(map(str, path)), message))
        return castle

    def problem(self, message: str) -> Problem:
        code = getattr(self.lay_out, "__code__", None)
        return Problem(code.co_filename, code.co_firstlineno, message) if code else Problem(self.site, 1, message)

    def _need_a_site(self, content: Content) -> None:
        if self.site not in content[Adventure]:
            raise self._fault(
                tr("there is no [adventures.{}] for it{}", self.site, advice(self.site, content[Adventure]))
            )

    def _fault(self, message: str) -> PackError:
        return PackError([self.problem(message)])


def generate_castle(registry: Registry, site: str, lay_out: Callable[[Blueprint], object]) -> None:
    """Let a function lay out `[adventures.SITE]` anew for each seed. It must depend on its blueprint alone."""
    registry.generators.append(CastleGenerator(registry, site, lay_out))
