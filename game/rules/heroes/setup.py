"""Registers heroes: content shapes and components, then systems in running order."""

from engine import Registry
from game.rules.heroes import (
    components,
    content,
    creation,
    fighting_companions,
    levels,
    mustering,
    party,
    verbs,
    wounds,
)


def setup(registry: Registry) -> None:
    registry.add(content, components, verbs)
    registry.add(creation, mustering, levels, party, wounds, fighting_companions)
