"""Finding how something is drawn."""

from engine import World
from engine.packs.content import Content, of_content
from game.components.combat import Band
from game.content.land import Look
from game.systems.naming import card_in
from game.view.model import LookView

PLAIN = Look("?", "#e0e0e0")


def look_of(world: World, *ids: str) -> LookView:
    return look_in(world.content, *ids)


def look_of_band(world: World, band: Band) -> LookView:
    """Return the look of its first card, as this band has it."""
    name = band.cards[0][0]
    return look_of(world, card_in(world, band, name).look or name)


@of_content
def look_in(content: Content, *ids: str) -> LookView:
    """The first of these ids that has a look."""
    looks = content[Look]
    look = next((looks[name] for name in (*ids, "unknown") if name in looks), PLAIN)
    return LookView(ids, look.glyph, look.colour, look.background)
