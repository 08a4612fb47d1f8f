"""Registers this feature: its shapes, and then its systems in running order."""

from engine import Registry
from game.rules.heroes import companions, components, content, levels, muster, party, verbs, wounds


def setup(registry: Registry) -> None:
    registry.add(content, components, verbs)
    registry.add(muster, levels, party, wounds, companions)
