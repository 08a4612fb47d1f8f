"""Registers magic: content shapes and components, then systems in running order."""

from engine import Registry
from game.rules.magic import (
    adviser,
    casting,
    components,
    content,
    effects,
    effects_in_battle,
    effects_on_hazards,
    effects_on_heroes,
    effects_that_reveal,
    riddles,
    using_items,
)


def setup(registry: Registry) -> None:
    registry.add(content, components, effects, riddles)
    registry.add(casting, using_items, effects_that_reveal, adviser)
    registry.add(effects_on_hazards, effects_on_heroes, effects_in_battle)
