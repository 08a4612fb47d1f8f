"""Registers the land: content shapes and components, then systems in running order."""

from engine import Registry
from game.rules.land import components, content, days, encounters, inns_and_temples, omens, travel, verbs


def setup(registry: Registry) -> None:
    registry.add(content, components, verbs)
    registry.add(travel, inns_and_temples, days, encounters, omens)
