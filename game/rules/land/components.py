"""The land, its road circles, and the party's place in space and time."""

from engine import Entity, Prompt, Step, Task, component
from engine.grid.tiles import Grid
from engine.scenes.verbs import PassageId
from engine.values.frozen import frozen
from game.rules.core.components import Leisure
from game.rules.core.units import EncounterId, PlaceId, TileId

MOVES_A_DAY = 6


@component("base.Land")
@frozen
class Land:
    """On the root: the map of the land. Each cell of `tiles` is an index into `legend`."""

    legend: tuple[TileId, ...]
    tiles: Grid
    stops: tuple[Entity, ...]


@component("base.Stop")
@frozen
class Stop:
    """A road circle. `distance` is in moves from the start."""

    number: int
    x: int
    y: int
    terrain: str
    distance: int
    roads: tuple[Entity, ...]


@component("base.Settlement")
@frozen
class Settlement:
    place: PlaceId


@component("base.Site")
@frozen
class Site:
    adventure: str


@component("base.Lurking")
@frozen
class Lurking:
    """On a stop: what the party fled from is there on return."""

    band: Entity


@component("base.Whereabouts")
@frozen
class Whereabouts:
    """On the root: the party's one token."""

    stop: Entity
    came_from: Entity | None = None


@component("base.Calendar")
@frozen
class Calendar:
    day: int = 1
    moves_left: int = MOVES_A_DAY
    night: bool = False


@component("base.Seals")
@frozen
class Seals:
    taken: tuple[str, ...] = ()


@component("base.Met")
@frozen
class Met:
    """On the root: the encounters met so far, the latest last."""

    encounters: tuple[EncounterId, ...] = ()


@component("base.Sequels")
@frozen
class Sequels:
    """On the root: the encounters whose `after` flag was up this morning."""

    encounters: tuple[EncounterId, ...] = ()


@component("base.Repeat")
@frozen
class Repeat:
    """On the scene of an encounter met before, and on its hazards' band: it pays nothing."""


@component("base.Foreseen")
@frozen
class Foreseen:
    """On a stop: what the party will meet there on its next move, rolled early for the staff of wisdom."""

    encounter: EncounterId | None


@component("base.Travelling")
@frozen
class Travelling(Leisure):
    """The party stands on a road circle."""


@component("base.Journey")
@frozen
class Journey(Task):
    """The party is on its way, and goes on by itself until the next fork."""

    next_stop: Entity | None


@component("base.Arrival")
@frozen
class Arrival(Step):
    stop: Entity


@component("base.Dusk")
@frozen
class Dusk(Step):
    """The party camps if its moves are spent."""


@component("base.Dawn")
@frozen
class Dawn(Step):
    after_camp: bool = False


@component("base.AtTemple")
@frozen
class AtTemple(Prompt):
    """The party is at a temple, where the fallen may be raised."""


@component("base.Appointments")
@frozen
class Appointments:
    """On the root: passages to play, each with the first day on which it may."""

    due: tuple[tuple[int, PassageId], ...] = ()
