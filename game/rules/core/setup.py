"""Registers this feature: its shapes, and then its systems in running order."""

from engine import Registry
from game.rules.core import beginning, components, dice_streams, events, options, renaming, seats
from game.rules.core.view import whole_view


def setup(registry: Registry) -> None:
    registry.add(options, components, events)
    registry.add(dice_streams, seats, beginning, renaming, whole_view)
