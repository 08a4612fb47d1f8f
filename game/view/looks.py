"""Finding how something is drawn."""

from engine import World
from game.content.land import Look
from game.view.model import LookView

PLAIN = Look("?", "#e0e0e0")


def look_of(world: World, *ids: str) -> LookView:
    """The first of these ids that has a look."""
    looks = world.content[Look]
    look = next((looks[name] for name in (*ids, "unknown") if name in looks), PLAIN)
    return LookView(look.glyph, look.colour, look.background)
