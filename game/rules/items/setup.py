"""Registers items: content shapes and components, then systems in running order."""

from engine import Registry
from game.rules.items import (
    carrying,
    components,
    confiscation,
    content,
    equipping,
    gambling,
    loot,
    outfitting,
    shops,
    verbs,
)


def setup(registry: Registry) -> None:
    registry.add(content, components, verbs)
    registry.add(shops, gambling, equipping, carrying, confiscation, outfitting, loot)
