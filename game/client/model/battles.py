"""A battle, with cards or on the field."""

from typing import Literal

from msgspec import Struct

from engine.texts.catalogue import Text
from game.client.model.maps import (
    BadgeView,
    LookView,
)
from game.client.model.prompts import ModifierView
from game.client.model.units import Number, Spot


class IntentView(Struct, frozen=True):
    """What a hazard will do in its next turn if nobody moves. It walks the `way`, and has a blow for each of `targets`.

    `tiles` are those that its charge, breath or spell covers, or the one that it shoves a hero onto.
    """

    kind: Literal["strike", "shoot", "cast", "charge", "breath", "burrow", "shove", "force", "advance", "rest"]
    targets: tuple[int, ...]
    tiles: tuple[Spot, ...]
    way: tuple[Spot, ...]
    words: Text
    modifiers: tuple[ModifierView, ...] = ()
    """Those of its first blow. A preview leaves them out."""


class RiskView(Struct, frozen=True):
    """The `chance` that a hero falls in the hazards' next turn, and the mean `loss` of RP.

    Both are None while a closed card aims at them, and lower bounds if it `is_at_least`.
    """

    chance: float | None
    loss: float | None
    is_at_least: bool = False


class StandingView(Struct):
    """A fighter on the field. `trail` is the way that they last went, from the tile that they left."""

    id: int
    at: Spot
    trail: tuple[Spot, ...]
    tactic: str | None
    tactic_name: Text | None
    tactic_about: Text | None
    marks: list[Text]
    risk: RiskView | None = None
    guards: int | None = None
    is_waiting: bool = False
    """Whether this hero has yet to act in this round."""


class SurfaceView(Struct, frozen=True):
    """A kind of ground, and where it is. Unless it `is_laid` over them, the map's tiles show it."""

    id: str
    name: Text
    about: Text
    look: LookView
    tiles: tuple[Spot, ...]
    is_laid: bool


class MoveView(Struct, frozen=True):
    """A tile that the acting fighter can walk to by `way`, at the price of so many free blows and burns."""

    way: tuple[Spot, ...]
    perils: int


class BattlefieldView(Struct):
    """What a battle on the field adds to the map. `acting` is the fighter whose `moves` and `steps_left` these are."""

    tiles: tuple[Spot, ...]
    ways_out: tuple[Spot, ...]
    surfaces: list[SurfaceView]
    fighters: list[StandingView]
    acting: int | None
    steps_left: int
    moves: list[MoveView]
    torch_tiles: tuple[Spot, ...]


class PreviewView(Struct):
    """How things would stand if a command succeeded and killed nobody.

    The hero walks the `way`, on which those in `free_blows` strike, and acts on `tiles`. The risks count the way too.
    `lines_to` has the hazards that the hero could then aim at, and `lines_from` those that could aim at the hero, each
    with whether the line goes through cover.
    """

    way: tuple[Spot, ...]
    free_blows: tuple[int, ...]
    tiles: tuple[Spot, ...]
    intents: dict[int, IntentView]
    risks: dict[int, RiskView]
    lines_to: dict[int, bool] = {}
    lines_from: dict[int, bool] = {}


class FighterView(Struct):
    """A hazard, or an ally such as a phantom. `wounds` is the damage it has been seen to take."""

    id: int
    card: str | None
    name: Text
    about: Text | None
    look: LookView
    wounds: Number
    rp: Number | None
    max_rp: Number | None
    ac: int | None
    facts: list[Text]
    status: list[Text]
    standing: bool
    at: Spot | None = None
    intent: IntentView | None = None
    badges: list[BadgeView] = []


class BattleView(Struct):
    """A battle, whose round 0 is the talk and the volley.

    `risk` is the chance that a hero falls in the hazards' next turn, as they stand now. If the party's own blows can
    raise it, `provoked_risk` says to what and `provoked_by` how. With `risk_is_at_least` both are lower bounds, as a
    closed card may hide a special attack.
    """

    round: int
    hazards: list[FighterView]
    allies: list[FighterView]
    risk: float | None
    risk_is_at_least: bool = False
    provoked_risk: float | None = None
    provoked_by: Text | None = None
    field: BattlefieldView | None = None

    @property
    def fighters(self) -> list[FighterView]:
        return [*self.hazards, *self.allies]

    @property
    def highest_risk(self) -> float:
        return self.provoked_risk or self.risk or 0
