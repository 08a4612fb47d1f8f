"""What a seed has dealt. It is saved, so that a game keeps its land when the packs gain castles and set pieces."""

from dataclasses import dataclass
from typing import Annotated

from engine import component
from engine.packs.content import Ref
from game.rules.core.units import AdventureId, CardId, RingId

ThemeId = Annotated[str, Ref("hold_themes")]


@dataclass(frozen=True, slots=True)
class DealtHold:
    """All that a hold is put together from. `rooms` are its theme's: a gate, a key room, a vault and the plain ones."""

    theme: ThemeId
    master: Annotated[str, Ref("masters")]
    level: Annotated[str, Ref("hold_levels")]
    garrison: tuple[CardId, ...]
    pieces: tuple[Annotated[str, Ref("set_pieces")], ...]
    rooms: tuple[Annotated[str, Ref("hold_rooms")], ...]


@dataclass(frozen=True, slots=True)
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
@dataclass(frozen=True, slots=True)
class Deal:
    """The sites of a wild land, from the start outward."""

    sites: tuple[DealtSite, ...]

    def ring_of(self, site: str) -> str | None:
        return next((one.ring for one in self.sites if one.id == site), None)
