"""What the story keeps: the journal, what is yet to happen, and who has come along."""

from dataclasses import dataclass
from typing import Literal

from engine import Entity, component
from engine.scenes import PassageId
from game.content.terms import CardId, LookId


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    words: str
    kind: Literal["quest", "settled", "rumour"]
    day: int


@component("base.Journal")
@dataclass(frozen=True, slots=True)
class Journal:
    entries: tuple[Entry, ...] = ()


@component("base.Bestiary")
@dataclass(frozen=True, slots=True)
class Bestiary:
    """On the root: the cards that the party has met."""

    cards: tuple[CardId, ...] = ()


@component("base.Appointments")
@dataclass(frozen=True, slots=True)
class Appointments:
    """On the root: passages to play, each with the first day on which it may."""

    due: tuple[tuple[int, PassageId], ...] = ()


@component("base.Companion")
@dataclass(frozen=True, slots=True)
class Companion:
    """Somebody from the cards who fights beside the party."""

    card: CardId
    ac: int
    damage: tuple[int, int]


@component("base.Companions")
@dataclass(frozen=True, slots=True)
class Companions:
    entities: tuple[Entity, ...] = ()


@component("base.Named")
@dataclass(frozen=True, slots=True)
class Named:
    """A hazard or a companion that goes by this text rather than by its card."""

    name: str


@component("base.Guise")
@dataclass(frozen=True, slots=True)
class Guise:
    """A hazard or a companion with a description or a look that is not its card's."""

    about: str
    look: LookId | None


@component("base.Double")
@dataclass(frozen=True, slots=True)
class Double:
    of: Entity


@component("base.Impounded")
@dataclass(frozen=True, slots=True)
class Impounded:
    """On an item that has been taken from the party, and is in no pack."""

    owner: Entity | None
    was_worn: bool
