"""The Last Ember: one hero, four floors, and nothing but the engine. docs/engine-tutorial.md walks through it."""

from pathlib import Path

from engine import Registry

from . import combat, components, dungeon, turns, view

PACK = Path(__file__).parent


def setup(registry: Registry) -> None:
    registry.add(components, dungeon, combat, turns, view)
