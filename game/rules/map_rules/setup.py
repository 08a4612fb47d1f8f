"""Registers the rules of the map, one to a line."""

from engine import Registry
from game.rules.map_rules import beams, brittle_ground, chessmen, echoes, false_paths, flocks, paces


def setup(registry: Registry) -> None:
    registry.add(brittle_ground)
    registry.add(paces)
    registry.add(beams)
    registry.add(chessmen)
    registry.add(echoes)
    registry.add(flocks)
    registry.add(false_paths)
