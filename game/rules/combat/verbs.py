"""The verbs by which a scene starts a meeting or a battle."""

from dataclasses import field
from typing import Literal

from engine.packs.content import behaviour
from engine.scenes.verbs import Flow, PassageId, Verb
from engine.values.frozen import frozen
from game.rules.combat.content import CardChanges
from game.rules.core.units import CardId, Face, Headcount


@behaviour
@frozen
class Fight(Verb):
    """Starts a battle with new hazards, or with `"them"`: the band whose scene this is.

    `routed` is for when none of them was killed and falls back on `won`. Flight ends the scene, after `fled`;
    the hazards stay, and beating them later leads to `won`. With `captured`, their blows do not kill.
    With `doubles` there is one for each living hero, with that hero's RP, AC and blow.
    """

    fight: dict[CardId, Headcount] | Literal["them"]
    as_: dict[CardId, CardChanges] = field(default_factory=dict)
    doubles: bool = False
    surprised: bool = False
    won: PassageId | None = None
    routed: PassageId | None = None
    fled: PassageId | None = None
    captured: PassageId | None = None

    def scene_flow(self) -> Flow:
        return Flow(jumps=[self.won, self.routed, self.fled, self.captured], may_end=True)


@behaviour
@frozen
class Meet(Verb):
    """Starts a meeting with hazards. Their aggression, rolled unless given, leads to `peace` or to a `fight`."""

    meet: dict[CardId, Headcount] | Literal["them"]
    as_: dict[CardId, CardChanges] = field(default_factory=dict)
    aggression: Face | None = None
    peace: PassageId | None = None
    won: PassageId | None = None
    routed: PassageId | None = None
    fled: PassageId | None = None
    captured: PassageId | None = None

    def scene_flow(self) -> Flow:
        return Flow(jumps=[self.peace, self.won, self.routed, self.fled, self.captured], may_end=True)
