"""What a seed has dealt. It is saved, so that a game keeps its land when the packs gain castles and set pieces."""

from typing import Annotated

from engine import Entity, Step, component
from engine.packs.content import Ref
from engine.values.frozen import frozen
from game.rules.core.units import AdventureId, CardId, RingId

ThemeId = Annotated[str, Ref("hold_themes")]


@frozen
class DealtHold:
    """All that a hold is put together from. `rooms` are its theme's: a gate, a key room, a vault and the plain ones."""

    theme: ThemeId
    master: Annotated[str, Ref("masters")]
    level: Annotated[str, Ref("hold_levels")]
    garrison: tuple[CardId, ...]
    pieces: tuple[Annotated[str, Ref("set_pieces")], ...]
    rooms: tuple[Annotated[str, Ref("hold_rooms")], ...]


@frozen
class DealtSite:
    """A written `castle` or a `hold`. One that seals open, or that is played alone, is in no ring."""

    ring: RingId | None
    castle: AdventureId | None = None
    hold: DealtHold | None = None

    @property
    def id(self) -> str:
        """Its id as an adventure. A hold takes that of its theme, which a land has once."""
        return self.hold.theme if self.hold else self.castle or ""


@component("base.Deal")
@frozen
class Deal:
    """The sites of a wild land, from the start outward, and its `sign`."""

    sites: tuple[DealtSite, ...]
    sign: Annotated[str, Ref("signs")] | None = None

    def ring_of(self, site: str) -> str | None:
        return next((one.ring for one in self.sites if one.id == site), None)


@component("base.Heard")
@frozen
class Heard:
    """On the root: the sites that have been heard of, each with the day, and the `stops` that have told their news."""

    sites: tuple[tuple[AdventureId, int], ...] = ()
    stops: tuple[Entity, ...] = ()


@component("base.Lingering")
@frozen
class Lingering:
    """On the root: the `rooms` first seen and the `battles` fought since the party came into this site."""

    rooms: int = 0
    battles: int = 0


@component("base.MovesOwed")
@frozen
class MovesOwed(Step):
    """So many moves are still to pass, for the time spent in a site."""

    moves: int
