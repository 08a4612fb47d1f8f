"""Looks up the glyph and colours with which something is drawn."""

from engine import World
from engine.packs.content import Content, of_content
from game.client.model import LookView
from game.rules.combat.components import Band
from game.rules.core.naming import card_in_band
from game.rules.land.content import Appearance

PLAIN = Appearance("?", "#e0e0e0")


def look_of(world: World, *ids: str) -> LookView:
    return look_in(world.content, *ids)


def look_of_band(world: World, band: Band) -> LookView:
    """Return the look of its first card, as this band has it."""
    name = band.cards[0][0]
    return look_of(world, card_in_band(world, band, name).look or name)


@of_content
def look_in(content: Content, *ids: str) -> LookView:
    """Return the look of the first of these ids that has one."""
    looks = content[Appearance]
    look = next((looks[name] for name in (*ids, "unknown") if name in looks), PLAIN)
    return LookView(ids, look.glyph, look.colour, look.background)
