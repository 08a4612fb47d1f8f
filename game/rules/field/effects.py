"""What spells can do on the field alone."""

from typing import Literal

from engine.packs.content import behaviour
from engine.values.frozen import frozen
from game.rules.core.units import SurfaceId
from game.rules.magic.effects import Effect


@behaviour
@frozen
class Shroud(Effect):
    """Lays a surface on a hero's tile and those round it."""

    shroud: SurfaceId


@behaviour
@frozen
class Fence(Effect):
    """Lays a surface on a row of free tiles, across the way between the caster and a hazard."""

    fence: SurfaceId


@behaviour
@frozen
class Distract(Effect):
    """A hazard and those beside it lose their turn, unless a d3 shows 1."""

    distract: Literal["hazards"]


@behaviour
@frozen
class Hasten(Effect):
    """For a round the party's side moves twice as far, gives no free blows, and cannot fail to flee."""

    hasten: Literal["party"]
