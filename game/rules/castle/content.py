"""An adventure: a written graph of rooms, from which the seed lays out a plan."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, ClassVar, Literal

from engine.packs.content import Content, Ref, Within, Words, collection, of_content
from engine.packs.suggestions import suggestion
from engine.scenes.verbs import Condition, PassageId
from engine.texts.messages import tr
from engine.values.frozen import frozen
from game.rules.combat.content import CardChanges
from game.rules.core.units import Amount, CardId, Face, Headcount, ItemId, Mistakes, PartyId, Range, RingId, TileId
from game.rules.wild.components import Deal

Shape = Literal["box", "round", "cross", "cave", "pillars"]
DoorKind = Literal["open", "door", "secret", "locked", "barred"]
"""A kind of door. A barred one opens only to a scene."""
PASSABLE: tuple[DoorKind, ...] = ("open", "door")
Side = Annotated[int, Within(3, 21)]
Coordinate = Annotated[int, Within(0, 200)]
DoorStyleId = Annotated[str, Ref("door_styles")]
EdgeId = Annotated[str, Ref("edges")]
Gap = Annotated[int, Within(0, 4)]
Scale = Annotated[int, Within(1, 10_000)]
Cell = Annotated[int, Within(0, 40)]
TILES_A_FIXTURE = 8
MOST_ROOMS, MOST_ROOMS_A_FLOOR = 2000, 255


@collection("door_styles")
@frozen
class DoorStyle:
    """The tiles of a kind of door. The `shut` one should be walkable and open to the `open` one."""

    shut: TileId
    open: TileId
    locked: TileId
    needed: ClassVar[tuple[str, ...]] = ("door",)


@collection("edges")
@frozen
class Edge:
    """What goes round a room: a `tile`, or nothing. Its `door`, `path` and `outdoors` are those of such rooms."""

    tile: TileId | None = None
    door: DoorStyleId = "door"
    path: TileId = "corridor"
    outdoors: bool = False
    needed: ClassVar[tuple[str, ...]] = ("masonry",)


@frozen
class Doorway:
    """A door between two rooms. Its `scene` plays when the party tries it and it stays shut.

    A `locked` door opens to its `key`, or to the unlock spell unless it is `spellproof`; a `barred` one only to a
    scene. Where the rooms are apart, a `path` joins them, and an `open` one may have a `width`. `stairs` are the tiles
    at this end and at the other.
    """

    kind: DoorKind
    key: ItemId | None = None
    scene: PassageId | None = None
    style: DoorStyleId | None = None
    path: TileId | None = None
    width: Annotated[int, Within(1, 3)] = 1
    stairs: tuple[TileId, TileId] | None = None
    spellproof: bool = False


@frozen
class Mark:
    """A character of a drawing that says where a `fixture` stands, or where the `door` to a room or the `exit` is.

    If several have it, the seed picks one. A fixture stands on the `tile`, and an exit looks like it.
    """

    fixture: str | tuple[str, ...] = ()
    door: str | None = None
    exit: bool = False
    tile: TileId | None = None

    @property
    def fixtures(self) -> tuple[str, ...]:
        return (self.fixture,) if isinstance(self.fixture, str) else self.fixture


Legend = dict[str, TileId | tuple[TileId, ...] | Mark]
"""What each character of a drawing is: a tile, one of several by the seed, or a mark."""


@frozen
class WrittenFloor:
    """What lies between the rooms of a floor: its `scenery` where that is drawn, and else the `surround`."""

    surround: TileId | tuple[TileId, ...] = "void"
    scenery: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class WrittenFixture:
    """A band, chest or thing. It is on the plan only under its `twist`, while `if` holds and `unless` does not."""

    twist: str | None = None
    if_: tuple[Condition, ...] = ()
    unless: tuple[Condition, ...] = ()


@frozen
class StandIns:
    """What is otherwise in a band under a twist. Each key that is given replaces the band's own, whole."""

    hazards: dict[CardId, Headcount] | None = None
    name: Words | None = None
    aggression: Face | None = None
    as_: dict[CardId, CardChanges] | None = None
    wakes_to: Face | None = None
    creeps: bool | None = None


@frozen
class WrittenBand(WrittenFixture):
    """Hazards that stand in a room. Aggression is rolled unless given. `scene` replaces the usual talk.

    Noise changes a sleeper's aggression to `wakes_to`, and its scene to `woken`. One that `creeps` moves only unseen.
    `under` has its stand-ins by `TWIST.VALUE`.
    """

    hazards: dict[CardId, Headcount]
    name: Words | None = None
    aggression: Face | None = None
    scene: PassageId | None = None
    won: PassageId | None = None
    routed: PassageId | None = None
    fled: PassageId | None = None
    captured: PassageId | None = None
    as_: dict[CardId, CardChanges] = field(default_factory=dict)
    wakes_to: Face = 6
    woken: PassageId | None = None
    creeps: bool = False
    under: dict[str, StandIns] = field(default_factory=dict)

    def dealt(self, twists: Collection[str]) -> "WrittenBand":
        """Return the band as it stands under these twists. Where two change one key, the later written counts."""
        changes = {
            key.name: value
            for twist, stand_ins in self.under.items()
            if twist in twists
            for key in fields(StandIns)
            if (value := getattr(stand_ins, key.name)) is not None
        }
        return replace(self, **changes) if changes else self


@frozen
class WrittenChest(WrittenFixture):
    """A chest with all its `items`, one of `one_of`, and seeded `bottles`. `scene` plays once it is open."""

    coins: Range = (0, 0)
    items: tuple[ItemId, ...] = ()
    one_of: tuple[ItemId, ...] = ()
    bottles: Annotated[int, Within(0, 500)] = 0
    scene: PassageId | None = None


@frozen
class WrittenThing(WrittenFixture):
    """Something or somebody to walk up to. Its scene plays each time."""

    name: Words
    look: str
    scene: PassageId


@dataclass(frozen=True, slots=True, kw_only=True)
class RoomInside:
    """What a room has wherever it lies. It is one of its `drawings`, or else has a `size` and a `shape`.

    `text` is read and `scene` played on first entry, and `on_return` on later ones. It is `outdoors` if its edge is,
    unless it says otherwise.
    """

    name: Words
    text: Words
    drawings: tuple[str, ...] = ()
    legend: Legend = field(default_factory=dict)
    outdoors: bool | None = None
    size: tuple[Side, Side] = (7, 5)
    shape: Shape = "box"
    dark: bool = False
    scene: PassageId | None = None
    on_return: PassageId | None = None
    decor: dict[TileId, Headcount] = field(default_factory=dict)
    chests: dict[str, WrittenChest] = field(default_factory=dict)
    things: dict[str, WrittenThing] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class WrittenRoom(RoomInside):
    """A room, `at` a column and row of its floor's sketch, or with its top left `corner` on a given tile."""

    at: tuple[Cell, Cell] | None = None
    corner: tuple[Coordinate, Coordinate] | None = None
    floor: int = 0
    edge: EdgeId = "masonry"
    ground: TileId = "floor"
    doors: dict[str, DoorKind | Doorway] = field(default_factory=dict)
    bands: dict[str, WrittenBand] = field(default_factory=dict)

    def fixtures(self) -> dict[str, WrittenFixture]:
        return {**self.bands, **self.chests, **self.things}

    def dealt(self, twists: Collection[str]) -> "WrittenRoom":
        """Return the room with its bands as they stand under these twists."""
        return replace(self, bands={name: band.dealt(twists) for name, band in self.bands.items()})

    def doorways(self) -> dict[str, Doorway]:
        return {room: door if isinstance(door, Doorway) else Doorway(door) for room, door in self.doors.items()}


@collection("adventures")
@frozen
class Adventure:
    """A castle. The seed picks one value of each of its `twists`, and raises the flag `ADVENTURE.TWIST.VALUE`.

    `on_entry` plays each time the party comes in at the gate, `on_room` each time it comes into another room,
    and `prologue` once, when the adventure is played alone. An ending plays the `epilogue`, if the party came here.
    Its `legend` serves all its drawings. The seed mirrors its plan, and if it `turns` may give it a quarter turn.
    The rooms of its sketch are at least `gap` tiles apart.

    A wild land deals it to its `ring`, or always has it if it names none. One that is `only_wild` is on no other land.
    Its `wild_twists` take their first value on any other. `scale` is the percentage of their written size at which its
    coins, and the XP and RP of its scenes, are given and taken.

    Its `notes` are paragraphs for the GM alone, to read before running it.
    """

    name: Words
    about: Words
    levels: Range
    seal_xp: Amount
    party: PartyId
    entrance: str
    rooms: dict[str, WrittenRoom]
    notes: tuple[Words, ...] = ()
    twists: dict[str, tuple[str, ...]] = field(default_factory=dict)
    legend: Legend = field(default_factory=dict)
    floors: dict[str, WrittenFloor] = field(default_factory=dict)
    turns: bool = True
    gap: Gap = 0
    on_river: bool = False
    needs_seals: bool = False
    prologue: PassageId | None = None
    epilogue: PassageId | None = None
    on_entry: PassageId | None = None
    on_room: PassageId | None = None
    ring: RingId | None = None
    only_wild: bool = False
    wild_twists: tuple[str, ...] = ()
    scale: Scale = 100
    how_many: ClassVar[Within] = Within(1, 1000)

    def scaled(self, amount: int) -> int:
        return abs(amount) * self.scale // 100 * (-1 if amount < 0 else 1)

    def mistakes(self) -> Mistakes:
        floors = Counter(room.floor for room in self.rooms.values())
        if len(self.rooms) > MOST_ROOMS or max(floors.values(), default=0) > MOST_ROOMS_A_FLOOR:
            yield ("rooms",), tr("an adventure may have {} rooms, and {} on a floor", MOST_ROOMS, MOST_ROOMS_A_FLOOR)
            return
        if self.entrance not in self.rooms:
            yield ("entrance",), tr("there is no such room{}", suggestion(self.entrance, self.rooms))
        for twist, values in self.twists.items():
            if not values:
                yield ("twists", twist), tr("a twist needs something to pick from")
        for twist in (twist for twist in self.wild_twists if twist not in self.twists):
            yield ("wild_twists",), tr("there is no twist {!r}{}", twist, suggestion(twist, self.twists))
        names = Counter(name for room in self.rooms.values() for name in (*room.bands, *room.chests, *room.things))
        for name in (name for name, count in names.items() if count > 1):
            yield ("rooms",), tr("{!r} names two bands, chests or things", name)
        for level in (level for level in self.floors if level not in map(str, floors)):
            yield ("floors", level), tr("no room is on this floor")
        yield from legend_mistakes(self.legend)
        cells: dict[object, str] = {}
        for key, room in self.rooms.items():
            if not (room.at or room.corner):
                yield ("rooms", key), tr("at is missing")
            elif not room.corner and (rival := cells.setdefault((room.floor, room.at), key)) != key:
                yield ("rooms", key, "at"), tr("{!r} is already there", rival)
            yield from ((("rooms", key, *path), message) for path, message in self._mistakes_in(key, room))

    def _mistakes_in(self, key: str, room: WrittenRoom) -> Mistakes:
        for other in room.doors:
            if other not in self.rooms or other == key:
                yield ("doors", other), tr("there is no such other room{}", suggestion(other, self.rooms))
            elif key in self.rooms[other].doors and key > other:
                yield ("doors", other), tr("this door is written in both rooms; keep one")
        picks = [f"{twist}.{value}" for twist, values in self.twists.items() for value in values]
        fixtures = room.fixtures()
        for name, fixture in fixtures.items():
            if fixture.twist and fixture.twist not in picks:
                yield (name, "twist"), tr("there is no such twist{}", suggestion(fixture.twist, picks))
        for name, band in room.bands.items():
            for twist in (twist for twist in band.under if twist not in picks):
                yield ("bands", name, "under", twist), tr("there is no such twist{}", suggestion(twist, picks))
        yield from legend_mistakes(room.legend)
        if not room.drawings and len(fixtures) * TILES_A_FIXTURE > room.size[0] * room.size[1]:
            yield ("size",), tr("too small for {} bands, chests and things", len(fixtures))


def legend_mistakes(legend: Legend) -> Mistakes:
    for character, meaning in legend.items():
        if len(character) != 1 or character in ".# ":
            yield ("legend", character), tr("a legend's key is one character, and not `.`, `#` or a space")
        if meaning == ():
            yield ("legend", character), tr("expected at least one tile")


def are_beside(room: WrittenRoom, other: WrittenRoom) -> bool:
    """Return whether two rooms are in cells of one sketch that share a side."""
    if room.floor != other.floor or room.corner or other.corner or not (room.at and other.at):
        return False
    return abs(room.at[0] - other.at[0]) + abs(room.at[1] - other.at[1]) == 1


def needs_stairs(adventure: Adventure, key: str, other: str) -> bool:
    """Return whether a way between two rooms is by stairs."""
    here, there = adventure.rooms[key], adventure.rooms[other]
    doorways = (here.doors.get(other), there.doors.get(key))
    if any(isinstance(doorway, Doorway) and doorway.stairs for doorway in doorways):
        return True
    return not (are_beside(here, there) or (here.floor == there.floor and here.corner and there.corner))


def is_under_the_sky(content: Content, room: WrittenRoom) -> bool:
    """Return whether a room is outdoors."""
    return content[Edge][room.edge].outdoors if room.outdoors is None else room.outdoors


@of_content
def easiest_first(content: Content) -> tuple[str, ...]:
    """Return the ids of the castles on this game's land, as they lie outward from the start."""
    if deal := content.dealt(Deal):
        return tuple(site.id for site in deal.sites)
    sites = content[Adventure]
    return tuple(
        sorted((site for site in sites if not sites[site].only_wild), key=lambda site: (sites[site].levels, site))
    )
