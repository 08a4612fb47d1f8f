"""The packs' pixel art in black ink on white paper, as pictures that the page carries inside itself."""

import base64
import io

import numpy as np
from PIL import Image

from engine.packs.content import Content
from engine.packs.files.pictures import EMBEDDED
from engine.window.drawing.pixels import from_drawing
from game.client.content.art import INKS, Picture, Plate, Portrait, Sprite
from game.ui.window.look.ink_look import BLACK, PAPER, engraved

# Some viewers of PDF blur a small picture as they enlarge it.
LEAST_SIDE = 190


def portrait_of(content: Content, card: str) -> str | None:
    """Return a card's portrait as a data URL, or else its sprite."""
    if card in content[Portrait]:
        return _data_url(content[Portrait][card])
    sprite = content[Sprite].get(card)
    return _data_url(Picture(sprite.drawings[0], sprite.inks)) if sprite else None


def plate_of(content: Content, name: str) -> str | None:
    return _data_url(content[Plate][name]) if name in content[Plate] else None


def _data_url(drawn: Picture) -> str:
    pixels = engraved(from_drawing(drawn.drawing, INKS | drawn.inks))
    grey = np.where(pixels[..., 3] > 0, np.interp(pixels[..., 0], (BLACK[0], PAPER[0]), (0, 255)), 255)
    times = -(-LEAST_SIDE // min(grey.shape)) if max(grey.shape) < 2 * LEAST_SIDE else 1
    file = io.BytesIO()
    Image.fromarray(grey.astype(np.uint8).repeat(times, 0).repeat(times, 1)).save(file, "PNG")
    return EMBEDDED + base64.b64encode(file.getvalue()).decode()
