"""A castle's plans, and what stands on them."""

from dataclasses import dataclass

from engine import Entity, Prompt, Task, component
from engine.grid.tiles import Grid
from engine.scenes.verbs import PassageId
from engine.turns.agenda import Ruling
from engine.values.frozen import frozen
from game.rules.castle.content import DoorKind, DoorStyleId
from game.rules.core.components import Leisure
from game.rules.core.units import ItemId, TileId


@component("base.Plan")
@frozen
class Plan:
    """One floor of a castle. `tiles` index `legend`; `room_numbers` index `rooms` from 1, and are 0 elsewhere."""

    legend: tuple[TileId, ...]
    tiles: Grid
    room_numbers: Grid
    rooms: tuple[Entity, ...]


@component("base.Seen")
@frozen
class Seen:
    """On a plan: the tiles that the party has seen."""

    tiles: Grid


@component("base.Darkness")
@frozen
class Darkness:
    """On a plan: the numbers of its unlit rooms."""

    rooms: tuple[int, ...]


@component("base.Fixtures")
@frozen
class Fixtures:
    """On a plan: everything that was ever put `At` it."""

    entities: tuple[Entity, ...] = ()


@component("base.At", indexed=True)
@dataclass(frozen=True, slots=True)
class At:
    """A tile of a `plan`, which is a floor of a castle or a field of battle. `position_of` gives anybody's."""

    plan: Entity
    x: int
    y: int


@component("base.Token")
@dataclass(frozen=True, slots=True)
class Token:
    """Something on a tile that is in nobody's way. `name` is the id of a text, and `look` that of a look.

    One that `is_hidden` is shown to the game master alone. Walks go round one that `is_avoided`, if they can.
    """

    plan: Entity
    x: int
    y: int
    name: str
    look: str
    is_hidden: bool = False
    is_avoided: bool = False


@component("base.Room")
@frozen
class Room:
    """A room on a plan. `x` and `y` are a tile in it that is kept clear."""

    key: str
    plan: Entity
    x: int
    y: int
    doors: tuple[Entity, ...] = ()
    is_visited: bool = False


@component("base.Door")
@frozen
class Door:
    """One end of the way between two rooms. Finding or unlocking it does the same for its `twin`."""

    kind: DoorKind
    rooms: tuple[str, str]
    key: ItemId | None = None
    scene: PassageId | None = None
    twin: Entity | None = None
    style: DoorStyleId = "door"


@component("base.Spellproof")
@frozen
class Spellproof:
    """On a locked door: only its key opens it."""


@component("base.Stairs")
@frozen
class Stairs:
    """On a door: it leads `to` another, and is shown as this `tile` while it is open."""

    to: Entity
    tile: TileId = "stairs"


@component("base.Exit")
@frozen
class Exit:
    """The way out to the land."""


@component("base.Chest")
@frozen
class Chest:
    coins: int
    items: tuple[ItemId, ...]
    scene: PassageId | None = None
    is_open: bool = False


@component("base.Thing")
@frozen
class Thing:
    name: str
    look: str
    scene: PassageId


@component("base.Approached")
@frozen
class Approached:
    """On a thing that the party has been up to."""


@component("base.Sometimes")
@frozen
class Sometimes:
    """On the fixture `name` of a room: it is at this spot only while its written conditions hold."""

    room: Entity
    name: str
    x: int
    y: int


@component("base.Ground")
@frozen
class Ground:
    """On a room whose ground has been changed: which tiles of its plan are that ground."""

    tiles: Grid


@component("base.Sleeper")
@frozen
class Sleeper:
    """On a band: its aggression and its scene once noise has woken it."""

    wakes_to: int
    scene: PassageId | None


@component("base.Creeping")
@frozen
class Creeping:
    """This band moves only while the party cannot see it."""


@component("base.Tried")
@frozen
class Tried:
    """On a chest, a secret door or a shop's exchange: who has had their one go on this day."""

    day: int
    heroes: tuple[Entity, ...]


@component("base.Inside")
@frozen
class Inside:
    """On the root while the party is in a castle. Under a roof, `stowed` coins wait outside with the animals.

    `room` is the one it is in or was last in.
    """

    adventure: str
    plan: Entity
    x: int
    y: int
    room: Entity | None = None
    stowed: int = 0


@component("base.WayBack")
@frozen
class WayBack:
    """On the root: where an escape leads, which is where the party last stood in the room it has left."""

    plan: Entity
    x: int
    y: int


@component("base.Home")
@frozen
class Home:
    """Where a band goes back to when the party escapes it."""

    x: int
    y: int


@component("base.HasHailed")
@frozen
class HasHailed:
    """On a band that has addressed the party. It does not do so again until the party leaves the room."""


@component("base.Exploring")
@frozen
class Exploring(Leisure):
    """The party stands on a plan."""


@component("base.HazardsStir")
@frozen
class HazardsStir(Ruling):
    """Bands in sight take their turn on the plan."""

    in_new_room: bool = False


@component("base.AtChest")
@frozen
class AtChest(Prompt):
    chest: Entity


@component("base.Walking")
@frozen
class Walking(Task):
    """A walk along a path. While it `is_exploring`, a new path is found each time this one's end has been seen."""

    path: tuple[tuple[int, int], ...]
    steps_left: int
    is_exploring: bool = False


@component("base.Crossing")
@frozen
class Crossing(Task):
    """A walk to a room or a fixture of another floor, which goes on after each flight of stairs."""

    goal: Entity | None
    legs: int = 0
