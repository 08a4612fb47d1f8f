"""Pictures for `Canvas.picture`. Each takes its size in pixels last."""

from typing import Literal

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from engine.window.drawing.colours import Colour, blend
from engine.window.drawing.font import BOLD_WEIGHT, sized_font
from engine.window.drawing.pixels import Pixels, brightness, covering, fitted
from game.client.model import LookView
from game.ui.window.look.gallery import Gallery
from game.ui.window.look.ink_look import BLACK, PAPER, RED
from game.ui.window.look.palette import BAD, EMPTY_BAR, GOOD, HEALTHY_BAR, THEME, WOUNDED_BAR
from game.ui.window.look.typeface import TYPEFACE

Mood = Literal["well", "struck", "fallen"]
Edge = Literal["plain", "marked", "ally"]
LETTERING_SIZE = 20
EDGES: dict[Edge, Colour] = {"plain": (112, 96, 76), "marked": THEME.accent, "ally": GOOD}


def portrait(gallery: Gallery, look: LookView, mood: Mood, width: int, height: int) -> Image.Image:
    return fitted(_in_mood(gallery.portrait(look), mood), width, height)


def token(gallery: Gallery, look: LookView, width: int, height: int) -> Image.Image:
    return fitted(gallery.token(look), width, height)


def icon(gallery: Gallery, ids: tuple[str, ...], width: int, height: int) -> Image.Image:
    pixels = gallery.icon(*ids)
    return Image.new("RGBA", (width, height)) if pixels is None else fitted(pixels, width, height)


def status(gallery: Gallery, look: LookView, width: int, height: int) -> Image.Image:
    """Draw a status on a disc, so that it shows over any portrait."""
    side, pixels = min(width, height), gallery.icon(*look.ids)
    image = Image.new("RGBA", (side, side))
    ImageDraw.Draw(image).ellipse((0, 0, side - 1, side - 1), PAPER if gallery.look == "ink" else THEME.paper)
    image.alpha_composite(fitted(gallery.token(look) if pixels is None else pixels, side, side))
    return image


def plate(gallery: Gallery, ids: tuple[str, ...], strength: float, width: int, height: int) -> Image.Image:
    pixels = gallery.plate(*ids)
    if pixels is None:
        return Image.new("RGBA", (width, height))
    image = covering(pixels, width, height)
    image.putalpha(round(255 * strength))
    return image


def card(gallery: Gallery, edge: Edge, width: int, height: int) -> Image.Image:
    """Draw a blank card. What is behind it shows a little."""
    is_ink, gap = gallery.look == "ink", max(2, min(width, height) // 70)
    face = (*PAPER, 245) if is_ink else (*THEME.paper, 215)
    rim = (RED if edge == "marked" else BLACK) if is_ink else EDGES[edge]
    image = Image.new("RGBA", (2 * width, 2 * height))
    box = (2 * gap, 0, 2 * (width - gap) - 1, 2 * height - 1)
    ImageDraw.Draw(image).rounded_rectangle(box, 5 * gap, face, rim, 2 * gap if edge == "marked" else gap)
    return image.reduce(2)


def bar(gallery: Gallery, share: float, width: int, height: int) -> Image.Image:
    """Draw a bar of risk points. Its length says all that its colour does."""
    full, empty = HEALTHY_BAR if share > 0.5 else WOUNDED_BAR, EMPTY_BAR
    if gallery.look == "ink":
        full, empty = blend(PAPER, BLACK if share > 0.5 else RED, 0.32), blend(PAPER, BLACK, 0.07)
    image = Image.new("RGBA", (width, height))
    pen, gap = ImageDraw.Draw(image), height // 9
    for ink, length in ((empty, width), (full, round(width * share))):
        if length:
            pen.rounded_rectangle((0, gap, length - 1, height - 1 - gap), 2 * gap, ink)
    return image


def lettering(gallery: Gallery, words: str, width: int, height: int) -> Image.Image:
    """Draw large letters as coarse as the pixel art, gilded and outlined."""
    font = sized_font(TYPEFACE.file, LETTERING_SIZE, BOLD_WEIGHT)
    lines = words.split("\n")
    mask = Image.new("L", (round(max(map(font.getlength, lines))) + 4, LETTERING_SIZE * len(lines) + 4))
    pen = ImageDraw.Draw(mask)
    pen.fontmode = "1"
    for row, line in enumerate(lines):
        pen.text((mask.width // 2, LETTERING_SIZE * (row + 1) - 2), line, 255, font, anchor="ms")
    is_ink = gallery.look == "ink"
    image = Image.new("RGBA", mask.size)
    outline = mask.filter(ImageFilter.MaxFilter(3))
    for drop in (0, 1):
        image.paste((*(PAPER if is_ink else THEME.paper), 255), (0, drop), outline)
    shares = (row % LETTERING_SIZE // 4 / 4 for row in range(mask.height))
    gold = np.array([RED if is_ink else blend((255, 246, 176), (214, 118, 28), share) for share in shares], np.uint8)
    image.paste(Image.fromarray(gold[:, None].repeat(mask.width, 1)), mask=mask)
    return fitted(np.asarray(image), width, height)


def _in_mood(pixels: Pixels, mood: Mood) -> Pixels:
    if mood == "well":
        return pixels
    changed = pixels.copy()
    if mood == "struck":
        changed[..., :3] = pixels[..., :3] * 0.45 + np.array(BAD) * 0.55
    else:
        changed[..., :3] = brightness(pixels)[..., None] * 235
        changed[..., 3] //= 2
    return changed
