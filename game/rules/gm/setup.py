"""Registers the game master's tools: components, then systems in running order."""

from engine import Registry
from game.rules.gm import (
    adviser,
    components,
    doors,
    gm_control,
    hazards,
    heroes,
    inventions,
    narration,
    rolls,
    secrets,
    steering,
    view,
)


def setup(registry: Registry) -> None:
    registry.add(components, view, secrets)
    # Their offers are listed in this order too.
    registry.add(gm_control.GmControlSystem, adviser, hazards.DirectingSystem, narration, steering)
    registry.add(hazards, inventions, rolls, heroes, doors)
    registry.add(gm_control)
