"""The journal, the omens and the chronicle."""

from typing import Literal

from msgspec import Struct

from engine.texts.catalogue import Text
from game.client.model.heroes import TraitView


class EntryView(Struct):
    kind: Literal["quest", "settled", "rumour"]
    day: int
    text: Text


class OmenView(Struct):
    day: int
    name: Text
    about: Text


class SignView(Struct):
    name: Text
    about: Text


class DeedView(Struct):
    day: int
    kind: Literal["seal", "dead", "petrified"]
    place: Text
    hero: Text | None
    by: Text | None


class TallyView(Struct):
    """One side's rolls. `deviation` is the standard deviation of the number won."""

    rolled: int
    won: int
    expected: float
    deviation: float


class ChronicleView(Struct):
    deeds: list[DeedView]
    battles: int
    hazards_felled: int
    party: TallyView
    hazards: TallyView
    ending: TraitView | None = None
    feats: list[TraitView] = []
    score: int | None = None
    """Only a finished game on the whole land has an ending and a score."""
    build: Text | None = None
    """What kind of party it was, by its boons."""
