"""Tunes and effects, written as scores: see `engine.audio`."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from engine.audio import score
from engine.packs.content import Within, collection


@collection("instruments")
@dataclass(frozen=True, slots=True)
class NamedInstrument(score.Instrument):
    cosmetic: ClassVar[bool] = True


@collection("tunes")
@dataclass(frozen=True, slots=True)
class Tune(score.Score):
    """The loop for `title`, `road`, `night`, `town`, `castle` or `battle`."""

    cosmetic: ClassVar[bool] = True


@collection("sounds")
@dataclass(frozen=True, slots=True)
class SoundEffect(score.Score):
    """A sound for log lines whose text id matches a pattern in `on`, or in the list for how the roll went.

    A line has the effect of the highest `rank` that matches, and so does a move with more than can be heard.
    """

    on: tuple[str, ...] = ()
    on_success: tuple[str, ...] = ()
    on_failure: tuple[str, ...] = ()
    rank: Annotated[int, Within(0, 9)] = 1
    volume: score.Percent = 25
    cosmetic: ClassVar[bool] = True
