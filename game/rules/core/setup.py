"""Registers the core: content shapes and components, then systems in running order."""

from engine import Registry
from game.rules.core import components, game_start, location, options, renamed_ids, seats
from game.rules.core.view import whole_view


def setup(registry: Registry) -> None:
    registry.add(options, components)
    registry.add(location, seats, game_start, renamed_ids, whole_view)
