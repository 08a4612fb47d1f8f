"""The verbs by which a scene opens a shop or a game of chance, or takes the party's gear."""

from typing import Literal

from engine.packs.content import behaviour
from engine.scenes.verbs import Flow, SimpleVerb, Verb
from engine.values.frozen import frozen
from game.rules.core.units import Amount, ShopId


@behaviour
@frozen
class Impound(SimpleVerb):
    gear: Literal["taken", "returned"]


@behaviour
@frozen
class Shop(SimpleVerb):
    shop: ShopId


@behaviour
@frozen
class Gamble(Verb):
    """Starts a game against `rivals` who each have a `purse`, which never refills. The dice game has one rival."""

    gamble: Literal["dice", "cards"]
    purse: Amount
    rivals: Literal[1, 2, 3, 4, 5] = 1

    def scene_flow(self) -> Flow:
        return Flow(may_bar=True)
