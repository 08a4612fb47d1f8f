"""Registers this feature: its shapes, and then its systems in running order."""

from engine import Registry
from game.rules.castle import changing, chests, components, content, doors, gate, noise, verbs, watch
from game.rules.castle.movement import walking


def setup(registry: Registry) -> None:
    registry.add(content, components, verbs)
    registry.add(gate, walking, chests, doors, watch, changing, noise)
