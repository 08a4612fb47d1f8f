"""Registers castles: content shapes and components, then systems in running order."""

from engine import Registry
from game.rules.castle import chests, components, content, doors, entering, hazard_reactions, noise, plan_changes, verbs
from game.rules.castle.generation.layout import layout_mistakes
from game.rules.castle.movement import other_floors, walking


def setup(registry: Registry) -> None:
    registry.add(content, components, verbs)
    registry.entry_checks["adventures"] = layout_mistakes
    registry.checks_rest_on["adventures"] = ("tiles", "edges", "door_styles")
    registry.add(entering, walking, chests, doors, hazard_reactions, plan_changes, noise, other_floors)
