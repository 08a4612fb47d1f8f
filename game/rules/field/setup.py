"""Registers the field: content shapes and components, then systems in running order."""

from engine import Registry
from game.rules.field import components, content, deployment, effects, ending, preview
from game.rules.field.hazards import directing, neighbours, risk, turns
from game.rules.field.heroes import helping, moving, reach, shoving, spells, throwing


def setup(registry: Registry) -> None:
    registry.add(content, components, effects)
    registry.add(deployment, turns, risk, neighbours, directing, ending, preview)
    registry.add(moving, reach, helping, shoving, throwing, spells)
