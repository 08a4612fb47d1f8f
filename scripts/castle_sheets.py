"""A castle's whole plan as one picture, by the window's own painting."""

from contextlib import closing

from msgspec.structs import replace
from PIL import Image, ImageDraw

from engine import ROOT
from engine.packs.loading import Rules
from engine.turns.agenda import Setup
from game.client.content.art import SPRITE_SIDE
from game.client.model import FloorView
from game.client.settings import LookName
from game.rules.castle.components import At, Inside, Room, Sometimes
from game.rules.castle.generation.spawning import build_castle
from game.rules.core.options import site_alone
from game.rules.core.units import WILD
from game.rules.gm.view import OpenGmBook
from game.session.game_session import GameSession
from game.ui.window.look.gallery import Gallery
from game.ui.window.map.arrays import known_part
from game.ui.window.map.painting import MapPicture, in_pixels

BACKING, GAP = "#17151c", 12


def castle_picture(rules: Rules, seed: str, look: LookName, site: str, *, has_labels: bool = False) -> Image.Image:
    """Return all its floors side by side, unshaded, with all who may ever stand in them. `wild` is the seed's hold."""
    content = rules.content_for(Setup(seed, (("adventure", site), ("layout", WILD))))
    with closing(GameSession.begin(rules, seed, {})) as game:
        world, site = game.session.world, site_alone(content, site)
        world.content = content
        with world.transaction():
            gate = world.get(build_castle(world, site), At)
            world.set(ROOT, Inside(site, gate.plan, gate.x, gate.y))
            for entity, spot in world.every(Sometimes):
                world.set(entity, At(world.get(spot.room, Room).plan, spot.x, spot.y))
        floors = world.ask(OpenGmBook()).floors
    gallery = Gallery(rules.content, look)
    pictures = [_floor_picture(rules, gallery, floor, has_labels=has_labels) for floor in floors]
    return side_by_side(pictures, max(1500, *(picture.width + 2 * GAP for picture in pictures)))


def side_by_side(pictures: list[Image.Image], width: int) -> Image.Image:
    """Return the pictures in rows no wider than `width`."""
    corners, x, y, bottom = [], GAP, GAP, 0
    for picture in pictures:
        if x > GAP and x + picture.width > width:
            x, y = GAP, bottom + GAP
        corners.append((x, y))
        x, bottom = x + picture.width + GAP, max(bottom, y + picture.height)
    right = max(x + picture.width for (x, _), picture in zip(corners, pictures, strict=True))
    sheet = Image.new("RGBA", (right + GAP, bottom + GAP), BACKING)
    for corner, picture in zip(corners, pictures, strict=True):
        sheet.alpha_composite(picture.convert("RGBA"), corner)
    return sheet


def _floor_picture(rules: Rules, gallery: Gallery, floor: FloorView, *, has_labels: bool) -> Image.Image:
    view, window = (
        replace(floor.map, party=(-1, -1), lit=["1" * len(row) for row in floor.map.lit]),
        known_part(floor.map),
    )
    image = Image.fromarray(
        in_pixels(view, MapPicture(gallery, window, "day", None, 0, has_light=gallery.look == "ink"))
    )
    for room in floor.rooms if has_labels else ():
        middle = (room.x - window.x + 0.5) * SPRITE_SIDE, (room.y - window.y + 0.5) * SPRITE_SIDE
        name = rules.catalogue.render(room.name, "en")
        ImageDraw.Draw(image).text(
            middle, name, "white", anchor="mm", font_size=12, stroke_width=2, stroke_fill="black"
        )
    return image
