"""The verbs by which a scene changes a castle or moves the party in it."""

from engine.packs.content import behaviour
from engine.scenes.verbs import SimpleVerb
from engine.values.frozen import frozen
from game.rules.core.units import Face, Headcount, TileId


@behaviour
@frozen
class Temper(SimpleVerb):
    """Sets the aggression of bands in this castle, by id or as `them`."""

    temper: dict[str, Face]


@behaviour
@frozen
class Remove(SimpleVerb):
    """Takes a band, chest or thing off the plan, by id or as `them`."""

    remove: str


@behaviour
@frozen
class Open(SimpleVerb):
    """Opens the door between two rooms of this castle, even a secret or barred one."""

    open: tuple[str, str]


@behaviour
@frozen
class Unbar(SimpleVerb):
    """Opens every barred door of a room of this castle."""

    unbar: str


@behaviour
@frozen
class Move(SimpleVerb):
    """Puts the party in a room of this castle, or sends it `back` the way it came."""

    move: str


@behaviour
@frozen
class Bar(SimpleVerb):
    """Bars the door between two rooms of this castle, until a scene opens it."""

    bar: tuple[str, str]


@behaviour
@frozen
class Reground(SimpleVerb):
    """Changes the ground of rooms of this castle, as a flood does."""

    ground: dict[str, TileId]


@behaviour
@frozen
class Retile(SimpleVerb):
    """Turns one kind of tile into another within rooms of this castle, as when an eye shuts."""

    retile: dict[str, dict[TileId, TileId]]


@behaviour
@frozen
class Rescenery(SimpleVerb):
    """Turns one kind of tile into another between the rooms of the party's floor, as when a moat drains."""

    rescenery: dict[TileId, TileId]


@behaviour
@frozen
class Lighten(SimpleVerb):
    light: tuple[str, ...]


@behaviour
@frozen
class Darken(SimpleVerb):
    darken: tuple[str, ...]


@behaviour
@frozen
class Noise(SimpleVerb):
    """Wakes the sleepers within so many steps."""

    noise: Headcount
