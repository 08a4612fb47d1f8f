"""What the story keeps: the journal, the bestiary, names, and the chronicle for the ending."""

from typing import Literal

from engine import Entity, Prompt, component
from engine.values.frozen import frozen
from game.rules.core.units import CardId, LookId
from game.rules.story.content import EndingId, FeatId


@frozen
class JournalEntry:
    key: str
    words: str
    kind: Literal["quest", "settled", "rumour"]
    day: int


@component("base.Journal")
@frozen
class Journal:
    entries: tuple[JournalEntry, ...] = ()


@component("base.Bestiary")
@frozen
class Bestiary:
    """On the root: the cards that the party has met."""

    cards: tuple[CardId, ...] = ()


@component("base.Named")
@frozen
class Named:
    """A hazard or a companion that goes by this text rather than by its card."""

    name: str


@component("base.Guise")
@frozen
class Guise:
    """A hazard or a companion with a description or a look that is not its card's."""

    about: str
    look: LookId | None


@component("base.Double")
@frozen
class Double:
    of: Entity


MILLION = 1_000_000


@frozen
class Tally:
    """A count of rolls. `expected` and `variance` are those of the number `won`, in millionths."""

    rolled: int = 0
    won: int = 0
    expected: int = 0
    variance: int = 0


@component("base.Luck")
@frozen
class LuckRecord:
    """On the root: the party's own checks, and the hazards' attacks."""

    party: Tally = Tally()
    hazards: Tally = Tally()


@frozen
class Deed:
    """A seal taken or a hero lost. `place` is an adventure, or empty for the road.

    `hero` is a name, as `Hero` keeps it. `by` is the killer's card, and `by_name` its own name if it had one.
    """

    day: int
    kind: Literal["seal", "dead", "petrified"]
    place: str
    hero: str = ""
    is_typed: bool = False
    by: str = ""
    by_name: str = ""


@component("base.Chronicle")
@frozen
class Chronicle:
    deeds: tuple[Deed, ...] = ()
    battles: int = 0
    hazards_felled: int = 0


@component("base.Picking")
@frozen
class Picking(Prompt):
    """The players say which hero the scene is about."""


@component("base.Conduct")
@frozen
class Conduct:
    """On the root: what feats ask about that the chronicle lacks. A game that began without it can be no feat."""

    classes: tuple[str, ...] = ()
    """The class of each hero who has ever joined."""
    spells: int = 0
    inn_nights: int = 0


@component("base.Verdict")
@frozen
class Verdict:
    """On the root of a finished game on the whole land."""

    ending: EndingId | None
    feats: tuple[FeatId, ...]
