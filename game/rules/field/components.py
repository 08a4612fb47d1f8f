"""What a game holds of a battle on the field."""

from typing import Literal

from engine import Entity, component
from engine.values.frozen import frozen
from game.rules.core.units import SurfaceId

Spot = tuple[int, int]
Edges = tuple[tuple[str, int], ...]
"""Bonuses to hit, each with the id of the text that gives its reason."""


@component("base.Field")
@frozen
class Field:
    """On the root during a battle on the field. `area` is its tiles on the `plan`, with the obstacles among them.

    The party came from `home`, and the hazards from `lair`. A plan that `is_made` for the battle goes with it.
    """

    plan: Entity
    band: int
    area: tuple[Spot, ...]
    ways_out: tuple[Spot, ...]
    home: Spot
    lair: Spot
    is_made: bool


@frozen
class Patch:
    """A surface laid on a tile. With 0 `rounds` it stays."""

    at: Spot
    surface: SurfaceId
    rounds: int


@component("base.Patches")
@frozen
class Patches:
    """On the root: what has been laid on the field, and what has taken the place of a tile's own surface."""

    laid: tuple[Patch, ...] = ()
    changed: tuple[Patch, ...] = ()


@component("base.FieldRecord")
@frozen
class FieldRecord:
    """On the root: what has been done in this battle.

    Heroes have `shut` these doors, and `forced` ones shut no more.
    """

    round: int = 0
    last_blow_in: int = 0
    rp_at_start: int = 0
    auto_asked_in: int = 0
    torches_thrown: int = 0
    is_hastened: bool = False
    shut: tuple[Spot, ...] = ()
    forced: tuple[Spot, ...] = ()
    braced: tuple[int, ...] = ()
    """The hazards that have stood up to a shove in this round."""
    cast: tuple[tuple[int, str], ...] = ()


@component("base.OnField")
@frozen
class OnField:
    """A fighter's tile. `trail` is the way that they last went, from the tile that they left."""

    x: int
    y: int
    trail: tuple[Spot, ...] = ()


@component("base.Moved")
@frozen
class Moved:
    """The steps that a fighter has spent in this round, and who has had a free blow at them.

    While nothing has come of the move, it can be taken `back_to` where it began.
    """

    spent: int = 0
    back_to: Spot | None = None
    provoked: tuple[int, ...] = ()


@component("base.Stunned")
@frozen
class Stunned:
    """On a hazard that loses its next turn."""


@component("base.Guarding")
@frozen
class Guarding:
    """On a hero who takes the blows aimed at `friend`, while the two stand side by side."""

    friend: Entity


@component("base.Intent")
@frozen
class Intent:
    """What a hazard means to do in its next turn: a target for each blow, and the `tiles` that it has marked.

    It marked them standing `at` this tile. A breath is the special attack of this index. An advance is to its one tile.
    """

    targets: tuple[int, ...]
    at: Spot
    kind: Literal["strike", "charge", "breath", "burrow", "cast", "advance"] = "strike"
    tiles: tuple[Spot, ...] = ()
    special: int = 0


@component("base.Order")
@frozen
class Order:
    """What a hazard does in its turn, settled as the hazards' turn begins: a walk, and a blow at each of `targets`.

    `edges` are by blow. `tiles` are those that it covers, the door that it forces, or where it shoves its target.
    It `lays` a surface on them once all hazards have acted.
    """

    kind: Literal["strike", "shoot", "cast", "charge", "breath", "burrow", "shove", "force", "advance", "rest"]
    way: tuple[Spot, ...] = ()
    targets: tuple[int, ...] = ()
    edges: tuple[Edges, ...] = ()
    tiles: tuple[Spot, ...] = ()
    crashes_into: Spot | None = None
    lays: SurfaceId | None = None
    is_carried_out: bool = False


@component("base.Coming")
@frozen
class Coming:
    """On a band that has heard the battle."""


@component("base.MarchingOrder")
@frozen
class MarchingOrder:
    """On the root: who goes first. Those who are not named follow, the sturdiest first."""

    heroes: tuple[Entity, ...] = ()
