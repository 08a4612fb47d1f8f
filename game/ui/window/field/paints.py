"""The small pictures that are stamped on the field. `side` is that of a tile, in pixels."""

import math
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from engine.window.drawing.colours import Colour, blend, colour
from engine.window.drawing.font import BOLD_WEIGHT, sized_font
from engine.window.drawing.pixels import Pixels, enlarged, fitted
from engine.window.drawing.sketches import rasterise
from game.client.model import LookView
from game.ui.window.field.scene import Side
from game.ui.window.look.gallery import Gallery
from game.ui.window.look.icons import ICONS
from game.ui.window.look.ink_look import BLACK, PAPER, RED
from game.ui.window.look.palette import THEME
from game.ui.window.look.typeface import TYPEFACE

SMOOTHING = 2
"""Shapes are drawn so many times larger, and shrunk."""
Mood = Literal["well", "acting", "spent", "struck"]


class Inks(NamedTuple):
    foe: Colour
    friend: Colour
    chosen: Colour
    health: Colour
    light: Colour
    rim: Colour
    deep_foe: Colour
    on_foe: Colour


IN_COLOUR = Inks(*map(colour, ("#ff5c47", "#7cd0ff", "#ffd45e", "#7fdc6a", "#fff6e0", "#0c0a10", "#b3261e", "#ffffff")))
IN_INK = Inks(RED, BLACK, BLACK, BLACK, BLACK, PAPER, RED, PAPER)


def inks_of(gallery: Gallery) -> Inks:
    return IN_INK if gallery.look == "ink" else IN_COLOUR


def body(gallery: Gallery, look: LookView, camp: Side, mood: Mood, side: int) -> Image.Image:
    """Draw a fighter: in colour a figure on a stand, and else a counter with a portrait or a letter."""
    inks = inks_of(gallery)
    edge = inks.foe if camp == "hazard" else inks.chosen if mood == "acting" else inks.friend
    edge = blend(edge, inks.rim, 0.55 if mood == "spent" else 0)
    if gallery.look == "colour":
        return _on_a_stand(_in_mood(gallery.token(look), mood, inks), _plate(camp, edge, inks.rim, side, 0.62), edge)
    counter = _plate(camp, edge, inks.rim, side, 0.04, is_heavy=mood == "acting")
    if gallery.look == "letters":
        ink = inks.light if mood == "struck" else THEME.faint if mood == "spent" else colour(look.colour)
        font = sized_font(TYPEFACE.file, side * 0.62, BOLD_WEIGHT)
        ImageDraw.Draw(counter).text((side / 2, side / 2), gallery.glyph(look), ink, font, anchor="mm")
        return counter
    face = Image.alpha_composite(counter, fitted(_in_mood(gallery.portrait(look), mood, inks), side, side))
    face.putalpha(counter.getchannel("A"))
    return Image.alpha_composite(face, _plate(camp, edge, None, side, 0.04, is_heavy=mood == "acting"))


def _plate(
    camp: Side, edge: Colour, fill: Colour | None, side: int, top: float, *, is_heavy: bool = False
) -> Image.Image:
    """Draw a plate from the share `top` of a tile down: round for the party's side, and pointed for a hazard."""
    large = side * SMOOTHING
    image, line = Image.new("RGBA", (large, large)), max(2, large // (12 if is_heavy else 24))
    high, low, corner = large * top, large * 0.97, large * 0.2
    if camp == "hazard":
        middle = (high + low) / 2
        points = (0, middle, corner, high, large - corner, high, large, middle, large - corner, low, corner, low)
        ImageDraw.Draw(image).polygon(points, fill, edge, line)
    else:
        ImageDraw.Draw(image).ellipse((large * 0.03, high, large * 0.97, low), fill, edge, line)
    return image.reduce(SMOOTHING)


def _in_mood(pixels: Pixels, mood: Mood, inks: Inks) -> Pixels:
    changed = pixels.copy()
    if mood == "struck":
        changed[..., :3] = RED if inks is IN_INK else inks.light
    elif mood == "spent":
        changed[..., :3] = pixels[..., :3] * 0.62 + np.array(inks.rim) * 0.38
    return changed


def _on_a_stand(pixels: Pixels, stand: Image.Image, edge: Colour) -> Image.Image:
    """Stand a sprite on its plate. An outline lifts it off furniture that is drawn in the same manner."""
    side = stand.width
    sprite, halo = enlarged(pixels, side, side), max(1, side // 32)
    solid = sprite.getchannel("A").point(lambda opacity: 255 * (opacity > 200))
    image = Image.new("RGBA", (side + 2 * halo,) * 2)
    image.paste(stand, (halo, 2 * halo))
    for x, y in ((0, halo), (2 * halo, halo), (halo, 0), (halo, 2 * halo)):
        image.paste((*edge, 255), (x, y), solid)
    image.alpha_composite(sprite, (halo, halo))
    return image


def laid(gallery: Gallery, look: LookView, frame: int) -> Pixels:
    """Draw what is laid on a tile. In ink fire is red, as its engraving is lost on the floor."""
    sprite = gallery.prepared(look, "").square(frame)
    if gallery.look != "ink" or "surface_fire" not in look.ids:
        return sprite
    return np.dstack([np.full_like(sprite[..., :3], RED), sprite[..., 3]])


def underfoot(gallery: Gallery, look: LookView, side: int) -> Image.Image:
    """Draw what is laid on a tile as a low strip, to go before the feet of whoever hides it."""
    sprite = laid(gallery, look, 0)
    return enlarged(np.hstack([sprite, sprite]), side, side // 2)


def badge(words: str, ink: Colour, ground: Colour, rim: Colour, height: int) -> Image.Image:
    """Draw a label on a plate. The words may begin with an icon."""
    sketch, large = ICONS.get(words[:1]), height * SMOOTHING
    words, font = words[2:] if sketch else words, sized_font(TYPEFACE.file, height * 0.8, BOLD_WEIGHT)
    sign = round(height * 0.72) if sketch else 0
    used = sign + math.ceil(font.getlength(words))
    width = max(height, used + height // 4)
    plate = Image.new("RGBA", (width * SMOOTHING, large))
    ImageDraw.Draw(plate).rounded_rectangle((0, 0, plate.width - 1, large - 1), large // 4, ground, rim, SMOOTHING)
    image, left = plate.reduce(SMOOTHING), (width - used) // 2
    if sketch:
        image.paste((*ink, 255), (left, (height - sign) // 2), rasterise(sketch, sign, sign))
    ImageDraw.Draw(image).text((left + sign, height / 2), words, ink, font, anchor="lm")
    return image


def figure(words: str, ink: Colour, rim: Colour, height: int) -> Image.Image:
    """Draw outlined words, such as the damage that floats up from a blow."""
    font, outline = sized_font(TYPEFACE.file, height, BOLD_WEIGHT), max(1, height // 9)
    image = Image.new("RGBA", (math.ceil(font.getlength(words)) + 2 * outline + 2, height * 3 // 2))
    middle = image.width / 2, image.height / 2
    ImageDraw.Draw(image).text(middle, words, ink, font, "mm", stroke_width=outline, stroke_fill=rim)
    return image


def health_bar(filled: int, width: int, ink: Colour, rim: Colour) -> Image.Image:
    image = Image.new("RGBA", (width + 2, max(5, width // 6)), rim)
    image.paste((*ink, 70), (1, 1, width + 1, image.height - 1))
    image.paste((*ink, 255), (1, 1, filled + 1, image.height - 1))
    return Image.alpha_composite(Image.new("RGBA", image.size, rim), image)


def dot(ink: Colour, rim: Colour, size: int) -> Image.Image:
    image = Image.new("RGBA", (size * SMOOTHING,) * 2)
    ImageDraw.Draw(image).ellipse((0, 0, image.width - 1, image.height - 1), ink, rim, SMOOTHING + size // 8)
    return image.reduce(SMOOTHING)


def segment(dx: int, dy: int, ink: Colour, width: int, side: int) -> Image.Image:
    """Draw one step of a way, from the middle of a tile to the middle of the next."""
    size = [(abs(step) * side + 2 * width) * SMOOTHING for step in (dx, dy)]
    image, half = Image.new("RGBA", (size[0], size[1]), (*ink, 0)), width * SMOOTHING / 2
    ends = [((size[0] + dx * reach) / 2, (size[1] + dy * reach) / 2) for reach in (-side * SMOOTHING, side * SMOOTHING)]
    pen = ImageDraw.Draw(image)
    pen.line(ends, ink, width * SMOOTHING)
    for x, y in ends:
        pen.ellipse((x - half, y - half, x + half - 1, y + half - 1), ink)
    return image.reduce(SMOOTHING)


def arrowhead(degrees: int, ink: Colour, rim: Colour, size: int) -> Image.Image:
    """Draw an arrow with a short tail. At 0 degrees it points right, and at 90 down."""
    shape = ((0.46, 0), (-0.04, 0.38), (-0.04, 0.15), (-0.44, 0.15), (-0.44, -0.15), (-0.04, -0.15), (-0.04, -0.38))
    large, turn = size * SMOOTHING, complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    points = [((spot := complex(*point) * turn * large).real + large / 2, spot.imag + large / 2) for point in shape]
    image = Image.new("RGBA", (large, large))
    pen = ImageDraw.Draw(image)
    pen.line([*points, *points[:2]], rim, max(4, large // 9), "curve")
    pen.polygon(points, ink)
    return image.reduce(SMOOTHING)


def brackets(ink: Colour, rim: Colour, side: int) -> Image.Image:
    """Draw the four corners of a tile."""
    image, arm, line = Image.new("RGBA", (side + 4, side + 4)), side // 4 + 2, max(2, side // 16)
    for _ in range(4):
        for paint, start, grown in ((rim, 0, 2), (ink, 1, 1)):
            image.paste((*paint, 255), (start, start, arm + grown, line + grown))
            image.paste((*paint, 255), (start, start, line + grown, arm + grown))
        image = image.transpose(Image.Transpose.ROTATE_90)
    return image


def burst(ink: Colour, rim: Colour, size: int) -> Image.Image:
    """Draw the star of a blow that lands."""
    large = size * SMOOTHING
    turns = [(math.tau * at / 16 + 0.2, large * (0.18 if at % 2 else 0.36 if at % 4 else 0.49)) for at in range(16)]
    image = Image.new("RGBA", (large, large))
    points = [(large / 2 + reach * math.cos(turn), large / 2 + reach * math.sin(turn)) for turn, reach in turns]
    ImageDraw.Draw(image).polygon(points, ink, rim, SMOOTHING)
    return image.reduce(SMOOTHING)
