"""The code of the base pack, registered the way any mod's is."""

from engine import Registry
from game.content import cards, castles, effects, goods, heroes, land, variants, verbs


def setup(registry: Registry) -> None:
    registry.add(cards, castles, effects, goods, heroes, land, variants, verbs)
