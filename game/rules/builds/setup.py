"""Registers builds: content shapes and components, then systems in running order."""

from engine import Registry
from game.rules.builds import beasts, boons, bottles, components, content, finds, quirks, stakes, weariness
from game.rules.builds.perks import acts, amending, occasions
from game.rules.builds.perks import content as powers


def setup(registry: Registry) -> None:
    registry.add(powers, content, components)
    registry.add(amending, occasions, acts, beasts, quirks, boons, finds, bottles, weariness, stakes)
