"""The rings and signs of a wild land, and what a scene may ask about it."""

from dataclasses import field
from typing import Annotated, ClassVar, Literal

from engine.packs.content import Content, Ref, Within, Words, behaviour, collection, of_content
from engine.scenes.verbs import Condition, PassageId
from engine.values.frozen import frozen
from game.rules.core.units import AdventureId, Amount, FigureName, RingId, SurfaceId, TileId


@collection("rings")
@frozen
class Ring:
    """A belt of the land, for heroes of `level` and above. Each of its holds is of one of the `hold_levels`.

    The first seal that is taken in it pays each hero `first_seal_xp` more.
    """

    name: Words
    level: Amount
    hold_levels: tuple[Annotated[str, Ref("hold_levels")], ...]
    first_seal_xp: Amount
    how_many: ClassVar[Within] = Within(1, 100)


@frozen
class Bonus:
    """So much is added to every `roll` of this purpose `by` one side or both. `reaches` limit one to hit."""

    roll: Literal["hit", "special", "luck", "morale", "turn", "shove", "attempt"]
    amount: Annotated[int, Within(-18, 18)]
    by: Literal["party", "hazards", "both"] = "both"
    reaches: tuple[Literal["melee", "missile", "spell"], ...] = ("melee", "missile", "spell")


@collection("signs")
@frozen
class Sign:
    """What a whole game on a wild land is played under. `about` gives its rules, and `text` opens its story.

    Figures of the rules are taken at `percent`, and then have their `plus`. Out of doors, the walkable tiles in
    `covers` have that surface on the field. The wild regions show the tiles in `land`.
    """

    name: Words
    about: Words
    text: Words
    percent: dict[FigureName, Annotated[int, Within(0, 1000)]] = field(default_factory=dict)
    plus: dict[FigureName, Annotated[int, Within(-1000, 1000)]] = field(default_factory=dict)
    bonuses: tuple[Bonus, ...] = ()
    covers: dict[TileId, SurfaceId] = field(default_factory=dict)
    land: dict[Literal["meadow", "forest", "hills", "marsh", "mountains"], TileId] = field(default_factory=dict)
    seals_restore_spells: bool = False
    epilogue: PassageId | None = None


@behaviour
@frozen
class IsOnTheLand(Condition):
    """This game's land has the castle."""

    on_the_land: AdventureId


@behaviour
@frozen
class HasRingSeals(Condition):
    """The party has so many seals of each of these rings. It holds only on a wild land."""

    ring_seals: dict[RingId, Amount]


@behaviour
@frozen
class IsUnderSign(Condition):
    """This game's land lies under the sign."""

    sign: Annotated[str, Ref("signs")]


@of_content
def rings_outward(content: Content) -> tuple[str, ...]:
    return tuple(sorted(content[Ring], key=lambda ring: (content[Ring][ring].level, ring)))
