"""Finding how something is drawn."""

from engine import World
from engine.packs.content import Content, of_content
from game.client.model import LookView
from game.rules.land.content import Appearance

PLAIN = Appearance("?", "#e0e0e0")


def look_of(world: World, *ids: str) -> LookView:
    return look_in(world.content, *ids)


@of_content
def look_in(content: Content, *ids: str) -> LookView:
    """The first of these ids that has a look."""
    looks = content[Appearance]
    look = next((looks[name] for name in (*ids, "unknown") if name in looks), PLAIN)
    return LookView(ids, look.glyph, look.colour, look.background)
