"""Registers this feature: its shapes, and then its systems in running order."""

from engine import Registry
from game.rules.magic import (
    adviser,
    casting,
    components,
    content,
    effects,
    in_battle,
    insight,
    on_hazards,
    on_heroes,
    using,
)


def setup(registry: Registry) -> None:
    registry.add(content, components, effects)
    registry.add(casting, using, insight, adviser, on_hazards, on_heroes, in_battle)
