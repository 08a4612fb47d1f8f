"""Encodes pictures as a looping GIF while they are being drawn, so a long one takes no more memory."""

from collections.abc import Iterable, Iterator

import numpy as np
from PIL import GifImagePlugin, Image

UNCHANGED = 255
"""The colour that lets the frame before show through."""
KEEP_THE_FRAME, LONGEST_MS = 1, 600_000


def gif_of(frames: Iterable[tuple[Image.Image, int]]) -> Iterator[bytes]:
    """Yield the file's blocks. Each frame is an RGB picture and its milliseconds; only what it changes is written."""
    before = None
    for picture, ms in _without_repeats(frames):
        pixels = np.asarray(picture)
        changed = np.ones(pixels.shape[:2], np.bool_) if before is None else (pixels != before).any(axis=2)
        box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
        part = picture.crop(box).quantize(UNCHANGED, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        part.putpalette([*(part.getpalette() or []), *[0] * 768][:768])
        if before is None:
            yield b"".join(GifImagePlugin.getheader(part.copy(), info={"loop": 0, "optimize": False})[0])
        part.paste(UNCHANGED, mask=Image.fromarray(~changed).crop(box))
        details = {"duration": min(ms, LONGEST_MS), "transparency": UNCHANGED, "disposal": KEEP_THE_FRAME}
        yield b"".join(GifImagePlugin.getdata(part, box[:2], include_color_table=True, **details))
        before = pixels
    yield b";"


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
