"""Registers this feature: its shapes, and then its systems in running order."""

from engine import Registry
from game.rules.story import answers, chronicle, chronicle_view, components, conditions, journal, scene_effects, verbs


def setup(registry: Registry) -> None:
    registry.add(components, verbs, conditions)
    registry.add(scene_effects, answers, journal, chronicle, chronicle_view)
