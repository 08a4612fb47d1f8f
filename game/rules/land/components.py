"""The land, its road circles, and the party's place in space and time."""

from dataclasses import dataclass

from engine import Entity, Prompt, Step, Task, component
from engine.grid.tiles import Grid
from engine.scenes.verbs import PassageId
from game.rules.core.components import Leisure
from game.rules.core.units import EncounterId, PlaceId, TileId

MOVES_A_DAY = 6


@component("base.Land")
@dataclass(frozen=True, slots=True)
class Land:
    """On the root: the map of the land. Each cell of `tiles` is an index into `legend`."""

    legend: tuple[TileId, ...]
    tiles: Grid
    stops: tuple[Entity, ...]


@component("base.Stop")
@dataclass(frozen=True, slots=True)
class Stop:
    """A road circle. `distance` is in moves from the start."""

    number: int
    x: int
    y: int
    terrain: str
    distance: int
    roads: tuple[Entity, ...]


@component("base.Settlement")
@dataclass(frozen=True, slots=True)
class Settlement:
    place: PlaceId


@component("base.Site")
@dataclass(frozen=True, slots=True)
class Site:
    adventure: str


@component("base.Lurking")
@dataclass(frozen=True, slots=True)
class Lurking:
    """On a stop: what the party fled from is there on return."""

    band: Entity


@component("base.Whereabouts")
@dataclass(frozen=True, slots=True)
class Whereabouts:
    """On the root: the party's one token."""

    stop: Entity
    came_from: Entity | None = None


@component("base.Calendar")
@dataclass(frozen=True, slots=True)
class Calendar:
    day: int = 1
    moves_left: int = MOVES_A_DAY
    night: bool = False


@component("base.Seals")
@dataclass(frozen=True, slots=True)
class Seals:
    taken: tuple[str, ...] = ()


@component("base.Met")
@dataclass(frozen=True, slots=True)
class Met:
    """On the root: the encounters met so far, the latest last."""

    encounters: tuple[EncounterId, ...] = ()


@component("base.Sequels")
@dataclass(frozen=True, slots=True)
class Sequels:
    """On the root: the encounters whose `after` flag was up this morning."""

    encounters: tuple[EncounterId, ...] = ()


@component("base.Repeat")
@dataclass(frozen=True, slots=True)
class Repeat:
    """On the scene of an encounter met before, and on its hazards' band: it pays nothing."""


@component("base.Foreseen")
@dataclass(frozen=True, slots=True)
class Foreseen:
    """On a stop: what the party will meet there on its next move, rolled early for the staff of wisdom."""

    encounter: EncounterId | None


@component("base.Travelling")
@dataclass(frozen=True, slots=True)
class Travelling(Leisure):
    """The party stands on a road circle."""


@component("base.Journey")
@dataclass(frozen=True, slots=True)
class Journey(Task):
    """The party is on its way, and goes on by itself until the next fork."""

    next_stop: Entity | None


@component("base.Arrival")
@dataclass(frozen=True, slots=True)
class Arrival(Step):
    stop: Entity


@component("base.Dusk")
@dataclass(frozen=True, slots=True)
class Dusk(Step):
    """The party camps if its moves are spent."""


@component("base.Dawn")
@dataclass(frozen=True, slots=True)
class Dawn(Step):
    after_camp: bool = False


@component("base.AtTemple")
@dataclass(frozen=True, slots=True)
class AtTemple(Prompt):
    """The party is at a temple, where the fallen may be raised."""


@component("base.Appointments")
@dataclass(frozen=True, slots=True)
class Appointments:
    """On the root: passages to play, each with the first day on which it may."""

    due: tuple[tuple[int, PassageId], ...] = ()
