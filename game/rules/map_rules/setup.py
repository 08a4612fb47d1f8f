"""Registers the rules of the map."""

from engine import Registry
from game.rules.map_rules import beams, brittle_ground, chessmen, echoes, false_paths, flocks, paces


def setup(registry: Registry) -> None:
    registry.add(brittle_ground, paces, beams, chessmen, echoes, flocks, false_paths)
