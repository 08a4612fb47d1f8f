"""How a game on the whole land can end, and the feats that a win can be."""

from typing import Annotated, Literal

from engine.packs.content import Ref, Words, collection
from engine.scenes.verbs import Conditions
from engine.values.frozen import frozen
from game.rules.core.units import Amount

EndingId = Annotated[str, Ref("endings")]
FeatId = Annotated[str, Ref("feats")]


@collection("endings")
@frozen
class Ending:
    """A game has the first ending of its `outcome` that fits it."""

    name: Words
    about: Words
    outcome: Literal["won", "lost"]
    if_: Conditions = ()
    unless: Conditions = ()


@collection("feats")
@frozen
class Feat:
    """A win with these conditions, and this `ending` if it names one, adds so many `points` to the score."""

    name: Words
    about: Words
    points: Amount
    ending: EndingId | None = None
    if_: Conditions = ()
    unless: Conditions = ()
