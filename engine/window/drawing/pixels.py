"""Pixel art as arrays: read from rows of letters, laid over one another, and enlarged without blur."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.packs.files.pictures import image_in

Pixels = NDArray[np.uint8]
"""Rows, columns, and red, green, blue and opacity."""
LUMA = np.array([0.299, 0.587, 0.114], np.float32) / 255


def from_letters(drawing: str, inks: Mapping[str, str]) -> Pixels:
    """Read a drawing in which each letter is a pixel.

    >>> from_letters("r. .r", {"r": "#ff0000"})[0].tolist()
    [[255, 0, 0, 255], [0, 0, 0, 0]]
    """
    table = np.zeros((128, 4), np.uint8)
    for letter in inks.keys() & drawing:
        table[ord(letter)] = tuple(bytes.fromhex(f"{inks[letter][1:]}ff")[:4])
    rows = drawing.split()
    return table[np.frombuffer("".join(rows).encode("ascii"), np.uint8).reshape(len(rows), -1)]


def from_drawing(drawing: str, inks: Mapping[str, str]) -> Pixels:
    """Read a pack's drawing, which is a PNG or rows of letters."""
    image = image_in(drawing)
    return np.array(image) if image else from_letters(drawing, inks)


def laid_over(under: Pixels, over: Pixels) -> Pixels:
    return np.asarray(Image.alpha_composite(Image.fromarray(under), Image.fromarray(over)))


def doubled(pixels: Pixels) -> Pixels:
    """Return pixel art at twice its size, with its stairs of pixels smoothed into slopes (the Scale2x rule).

    >>> doubled(from_letters("r. rr", {"r": "#ff0000"}))[:2, :, 3].tolist()
    [[255, 255, 0, 0], [255, 255, 255, 0]]
    """
    codes = np.ascontiguousarray(pixels).view(np.uint32)[..., 0]
    wide, twice = np.pad(codes, 1, mode="edge"), codes.repeat(2, 0).repeat(2, 1)
    rows, columns = (wide[:-2, 1:-1], wide[2:, 1:-1]), (wide[1:-1, :-2], wide[1:-1, 2:])
    is_bend = (rows[0] != rows[1]) & (columns[0] != columns[1])
    for down, across in np.ndindex(2, 2):
        twice[down::2, across::2] = np.where(is_bend & (rows[down] == columns[across]), rows[down], codes)
    return twice[..., None].view(np.uint8)


def enlarged(pixels: Pixels, width: int, height: int) -> Image.Image:
    """Enlarge pixel art. At no whole multiple only the seams are blended, so no pixel is wider than another."""
    times = max(-(-width // pixels.shape[1]), -(-height // pixels.shape[0]))
    # Across and then down, so that only the last steps work on a large picture.
    image = Image.fromarray(pixels).convert("RGBa")
    image = image.resize((image.width * times, image.height), Image.Resampling.NEAREST)
    image = image.resize((width, image.height), Image.Resampling.BOX)
    image = image.resize((width, image.height * times), Image.Resampling.NEAREST)
    return image.resize((width, height), Image.Resampling.BOX).convert("RGBA")


def fitted(pixels: Pixels, width: int, height: int) -> Image.Image:
    """Centre pixel art in a clear picture of that size. A whole multiple is preferred if it is nearly as large."""
    zoom = min(width / pixels.shape[1], height / pixels.shape[0])
    zoom = int(zoom) if int(zoom) > 0.85 * zoom else zoom
    art = enlarged(pixels, max(1, int(pixels.shape[1] * zoom)), max(1, int(pixels.shape[0] * zoom)))
    image = Image.new("RGBA", (width, height))
    image.paste(art, ((width - art.width) // 2, (height - art.height) // 2))
    return image


def covering(pixels: Pixels, width: int, height: int) -> Image.Image:
    """Enlarge pixel art to fill that size. What is too much is cut off, from the top rather than the ground."""
    zoom = max(width / pixels.shape[1], height / pixels.shape[0])
    art = enlarged(pixels, max(width, round(pixels.shape[1] * zoom)), max(height, round(pixels.shape[0] * zoom)))
    left, top = (art.width - width) // 2, (art.height - height) * 3 // 5
    return art.crop((left, top, left + width, top + height))


def brightness(pixels: Pixels) -> NDArray[np.float32]:
    """Return the brightness of each pixel, from 0 to 1."""
    return np.asarray(pixels[..., :3] @ LUMA, np.float32)
