"""The rings of a wild land, and what a scene may ask about it."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from engine.packs.content import Content, Ref, Within, Words, behaviour, collection, of_content
from engine.scenes.verbs import Condition
from game.rules.core.units import AdventureId, Amount


@collection("rings")
@dataclass(frozen=True, slots=True)
class Ring:
    """A belt of the land, for heroes of `level` and above. Each of its holds is of one of the `hold_levels`.

    The first seal that is taken in it pays each hero `first_seal_xp` more.
    """

    name: Words
    level: Amount
    hold_levels: tuple[Annotated[str, Ref("hold_levels")], ...]
    first_seal_xp: Amount
    how_many: ClassVar[Within] = Within(1, 100)


@behaviour
@dataclass(frozen=True, slots=True)
class IsOnTheLand(Condition):
    """This game's land has the castle."""

    on_the_land: AdventureId


@of_content
def rings_outward(content: Content) -> tuple[str, ...]:
    return tuple(sorted(content[Ring], key=lambda ring: (content[Ring][ring].level, ring)))
