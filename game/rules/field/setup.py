"""Registers the field: content shapes and components, then systems in running order."""

from engine import Registry
from game.rules.field import components, content, content_checks, deployment, effects, ending, marching, preview
from game.rules.field.hazards import aftermath, directing, neighbours, risk, turns
from game.rules.field.heroes import caution, helping, moving, reach, shoving, shutting, spells, throwing, toppling


def setup(registry: Registry) -> None:
    registry.add(content, components, effects)
    registry.entry_checks |= content_checks.BY_COLLECTION
    registry.add(deployment, marching, turns, aftermath, risk, neighbours, directing, ending, preview)
    registry.add(moving, reach, helping, shutting, shoving, toppling, throwing, spells, caution)
