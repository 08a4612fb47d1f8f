"""Panels that mods add to the screen."""

from dataclasses import dataclass, field

from game.client.model import Panel


@dataclass(slots=True)
class Showing:
    """A proposal: the panels in this seat's view. A handler appends to them, and may not write to the world."""

    seat: str
    panels: list[Panel] = field(default_factory=list)
