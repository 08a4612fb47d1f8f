"""Tunes and effects, written as scores: see `engine.audio`."""

from typing import Annotated, ClassVar

from engine.audio import score
from engine.packs.content import Within, collection
from engine.values.frozen import frozen


@collection("instruments")
@frozen
class NamedInstrument(score.Instrument):
    cosmetic: ClassVar[bool] = True


@collection("tunes")
@frozen
class Tune(score.Score):
    """The loop for `title`, `road`, `night`, `town`, `castle` or `battle`."""

    cosmetic: ClassVar[bool] = True


@collection("sounds")
@frozen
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
