"""The units and ids that all content is written in."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal, get_args

from engine.packs.content import RISING, Ref, Scaled, Within

HALVES = 2
"""Risk points and damage are counted in halves: this many make one RP."""
Rp = Annotated[int, Scaled(HALVES), Within(0, 10_000)]
"""Risk points: written as printed, held in halves."""
RpRange = Annotated[tuple[Rp, Rp], RISING]
"""The least and the most risk points."""
Amount = Annotated[int, Within(0, 1_000_000)]
Range = Annotated[tuple[Amount, Amount], RISING]
Headcount = Annotated[int, Within(1, 500)]
"""How many there are of something."""
Face = Annotated[int, Within(1, 6)]
Need = Annotated[int, Within(1, 18)]
"""A number to reach with the main roll."""
Score = Annotated[int, Within(3, 18)]

Quality = Literal["strength", "dexterity", "wisdom", "constitution", "bravery"]
QUALITIES: tuple[Quality, ...] = get_args(Quality)
Harm = Literal["poison", "paralysis", "acid", "fire", "gas", "petrification", "spell", "staff", "engulfing"]
"""What a luck roll saves from."""
ASLEEP, WATCHFUL, RUDE, HARSH, GRASPING, HOSTILE = range(1, 7)
"""A band's aggression."""
ATTACKS = ("hit", "special")
"""The purposes of the rolls by which anybody attacks."""
FigureName = Literal[
    "moves_a_day", "moves_in_a_site", "omen_day", "encounters_by_day", "encounters_by_night", "aggression",
    "price", "temple_price", "chest_coins", "kill_xp", "seal_xp", "inn_price", "hazard_rp", "boons_offered",
    "torches", "blow_tiles", "shove_tiles", "crash_damage",
]  # fmt: skip
Fate = Literal["dead", "petrified"]
"""How a fighter has fallen."""

ClassId = Annotated[str, Ref("classes")]
"""The type of a field that names a hero's class."""
ItemId = Annotated[str, Ref("items")]
"""The type of a field that names a kind of item."""
SpellId = Annotated[str, Ref("spells")]
CardId = Annotated[str, Ref("hazards")]
"""The type of a field that names a hazard's card."""
LookId = Annotated[str, Ref("looks")]
TileId = Annotated[str, Ref("tiles")]
SurfaceId = Annotated[str, Ref("surfaces")]
TacticId = Annotated[str, Ref("tactics")]
ShopId = Annotated[str, Ref("shops")]
PlaceId = Annotated[str, Ref("places")]
PartyId = Annotated[str, Ref("parties")]
OptionId = Annotated[str, Ref("options")]
EncounterId = Annotated[str, Ref("encounters")]
AdventureId = Annotated[str, Ref("adventures")]
RingId = Annotated[str, Ref("rings")]
HERE = "here"
"""In a scene, the castle that the party is in."""
WILD = "wild"
"""The layout in which the seed deals the land, and the adventure that is one hold alone."""

Mistakes = Iterator[tuple[tuple[str | int, ...], str]]
"""Each is the keys that lead to a mistake, and what is wrong there."""


def printed(halves: int) -> int | float:
    """Convert halves to RP as they are shown.

    >>> printed(7), printed(8)
    (3.5, 4)
    """
    return halves / HALVES if halves % HALVES else halves // HALVES


def in_percent(chance: Fraction | float, *, is_at_least: bool = False) -> str:
    """Write a chance in hundredths. Only what is certain reads as 0 or 100, and a lower bound is rounded down.

    >>> in_percent(0.001), in_percent(0.389), in_percent(0.389, is_at_least=True)
    ('<1', '39', '38')
    """
    if is_at_least:
        return str(int(100 * chance))
    return "<1" if 0 < chance < 0.01 else ">99" if 0.99 < chance < 1 else f"{100 * float(chance):.0f}"
