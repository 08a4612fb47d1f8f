"""Pixel art as arrays: read from rows of letters, laid over one another, and enlarged without blur."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]
"""Rows, columns, and red, green, blue and opacity."""


def from_letters(drawing: str, inks: Mapping[str, str]) -> Pixels:
    """
    >>> from_letters("r. .r", {"r": "#ff0000"})[0].tolist()
    [[255, 0, 0, 255], [0, 0, 0, 0]]
    """
    table = np.zeros((128, 4), np.uint8)
    for letter, code in inks.items():
        table[ord(letter)] = tuple(bytes.fromhex(f"{code[1:]}ff")[:4])
    rows = drawing.split()
    return table[np.frombuffer("".join(rows).encode("ascii"), np.uint8).reshape(len(rows), -1)]


def laid_over(under: Pixels, over: Pixels) -> Pixels:
    return np.asarray(Image.alpha_composite(Image.fromarray(under), Image.fromarray(over)))


def enlarged(pixels: Pixels, width: int, height: int) -> Image.Image:
    """At a size that is no whole multiple, only the seams between pixels are blended, so none is wider than another."""
    times = max(-(-width // pixels.shape[1]), -(-height // pixels.shape[0]))
    image = Image.fromarray(pixels)
    image = image.resize((image.width * times, image.height * times), Image.Resampling.NEAREST)
    return image.resize((width, height), Image.Resampling.BOX)
