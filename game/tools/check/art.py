"""Checks that pictures fit what they are of."""

from collections.abc import Iterator

from engine.packs.content import Content
from engine.packs.suggestions import suggestion
from engine.texts.messages import tr
from game.client.content.art import SPRITE_SIDE, Plate, Sprite
from game.rules.castle.content import Adventure
from game.rules.land.content import Tile
from game.tools.check.story import Finding


def art_findings(content: Content) -> Iterator[Finding]:
    """Yield the sprites that are not the size of their tile, and the rooms that a plate names in vain."""
    for name, tile in content[Tile].items():
        sprite, (width, height) = content[Sprite].get(name), (SPRITE_SIDE * side for side in tile.size)
        if sprite and ((SPRITE_SIDE,) * 2 if sprite.joins or sprite.spills else sprite.size) != (width, height):
            yield ("sprites", name), ("drawings",), tr("the size of this tile calls for {}×{} pixels", width, height)
    for name, plate in content[Plate].items():
        rooms = content[Adventure][name].rooms if name in content[Adventure] else {}
        for room in (room for room in plate.rooms or () if room not in rooms):
            yield (
                ("plates", name),
                ("rooms",),
                tr("there is no room {!r} in {!r}{}", room, name, suggestion(room, rooms)),
            )
