"""The verbs by which a scene passes time, schedules another, or offers an inn or a temple."""

from typing import Literal

from engine.packs.content import behaviour
from engine.scenes.verbs import Flow, PassageId, SimpleVerb, Verb
from engine.values.frozen import frozen
from game.rules.core.units import Headcount


@behaviour
@frozen
class Days(SimpleVerb):
    """So many nights pass, without rest or encounters."""

    days: Headcount


@behaviour
@frozen
class Hours(SimpleVerb):
    """So many of the day's moves pass. When none is left it is night, and three more bring the morning."""

    hours: Headcount


@behaviour
@frozen
class WaitFor(SimpleVerb):
    wait: Literal["night", "morning"]


@behaviour
@frozen
class Later(Verb):
    """Plays a passage on a morning on the road, once so many days have passed."""

    later: PassageId
    in_days: Headcount = 1

    def scene_flow(self) -> Flow:
        return Flow(schedules=[self.later])


@behaviour
@frozen
class Service(Verb):
    """Offers a night at an `inn`, a `temple` for the fallen, or `recruits`. Bars its choice when it is of no use."""

    service: Literal["inn", "temple", "recruits"]

    def scene_flow(self) -> Flow:
        return Flow(may_bar=True)
