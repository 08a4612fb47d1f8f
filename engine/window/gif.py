"""Encodes pictures as a looping GIF while they are being drawn, so a long one takes no more memory."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

UNCHANGED = 255
"""The colour that lets the frame before show through."""
EXACT = 64
KEEP_THE_FRAME, LONGEST_MS = 1, 600_000


def gif_of(frames: Iterable[tuple[Image.Image, int]]) -> Iterator[bytes]:
    """Yield the file's blocks. Each frame is an RGB picture and its milliseconds; only what it changes is written."""
    before = None
    for picture, ms in _without_repeats(frames):
        pixels = np.asarray(picture)
        changed = np.ones(pixels.shape[:2], np.bool_) if before is None else (pixels != before).any(axis=2)
        box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
        part = _in_few_colours(pixels, changed).crop(box)
        if before is None:
            yield b"".join(GifImagePlugin.getheader(part.copy(), info={"loop": 0, "optimize": False})[0])
        details = {"duration": min(ms, LONGEST_MS), "transparency": UNCHANGED, "disposal": KEEP_THE_FRAME}
        yield b"".join(GifImagePlugin.getdata(part, box[:2], include_color_table=True, **details))
        before = pixels
    yield b";"


def _in_few_colours(pixels: NDArray[np.uint8], changed: NDArray[np.bool_]) -> Image.Image:
    """Return the changed pixels with a palette of their own.

    The commonest colours are kept exactly, or a panel would show faint traces of the words that were on it.
    """
    colours = pixels[changed].astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32)
    distinct, places, counts = np.unique(colours, return_inverse=True, return_counts=True)
    channels = (distinct[:, None] >> np.array([16, 8, 0]) & 0xFF).astype(np.uint8)
    rough = Image.fromarray(channels[None]).quantize(UNCHANGED - EXACT, Image.Quantize.MEDIANCUT)
    numbers, palette = np.array(rough)[0], np.zeros((256, 3), np.uint8)
    found = rough.getpalette() or []
    palette.flat[: len(found)] = found
    common = np.argsort(-counts, kind="stable")[:EXACT]
    numbers[common] = UNCHANGED - EXACT + np.arange(len(common))
    palette[numbers[common]] = channels[common]
    cells = np.full(changed.shape, UNCHANGED, np.uint8)
    cells[changed] = numbers[places]
    picture = Image.fromarray(cells)
    picture.putpalette(palette.tobytes())
    return picture


def _without_repeats(frames: Iterable[tuple[Image.Image, int]]) -> Iterator[tuple[Image.Image, int]]:
    held: tuple[Image.Image, int] | None = None
    for picture, ms in frames:
        if held and held[0].tobytes() == picture.tobytes():
            held = picture, held[1] + ms
            continue
        if held:
            yield held
        held = picture, ms
    if held:
        yield held
