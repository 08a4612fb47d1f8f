"""Every colour type and depth that the PNG standard allows gives its own pixels."""

import struct
import zlib

import pytest

from engine.packs.files.pictures import Pictures
from engine.window.drawing.pixels import from_drawing

GREY, RGB, PALETTE, GREY_ALPHA, RGB_ALPHA = 0, 2, 3, 4, 6


def pixels_of(folder, kind, depth, pixels, **chunks):
    """Writes one row of pixels, each a tuple of samples, and reads it as a pack's picture."""
    bits = "".join(f"{sample:0{depth}b}" for pixel in pixels for sample in pixel)
    row = int(bits + "0" * (-len(bits) % 8), 2).to_bytes(-(-len(bits) // 8))
    head = struct.pack(">IIBBBBB", len(pixels), 1, depth, kind, 0, 0, 0)
    parts = {"IHDR": head, **chunks, "IDAT": zlib.compress(b"\0" + row), "IEND": b""}
    bodies = [name.encode() + data for name, data in parts.items()]
    framed = (struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body)) for body in bodies)
    (folder / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))
    return [tuple(pixel) for pixel in from_drawing(Pictures().embedded(folder, "a.png"), {})[0].tolist()]


@pytest.mark.parametrize("has_clear", [False, True])
@pytest.mark.parametrize("depth", [1, 2, 4, 8, 16])
def test_greys(tmp_path, depth, has_clear):
    levels = [0, 255] if depth == 1 else [0, 85, 170, 255]
    samples = [level * (2**depth - 1) // 255 for level in levels]
    chunks = {"tRNS": samples[1].to_bytes(2)} if has_clear else {}
    expected = [(level, level, level, 0 if has_clear and level == levels[1] else 255) for level in levels]
    assert pixels_of(tmp_path, GREY, depth, [(sample,) for sample in samples], **chunks) == expected


@pytest.mark.parametrize("depth", [8, 16])
def test_colours_and_opacity(tmp_path, depth):
    def deep(*pixels):
        return [tuple(sample * (2**depth - 1) // 255 for sample in pixel) for pixel in pixels]

    clear = struct.pack(">3H", *deep((200, 0, 100))[0])
    keyed = pixels_of(tmp_path, RGB, depth, deep((1, 2, 3), (200, 0, 100)), tRNS=clear)
    assert keyed == [(1, 2, 3, 255), (200, 0, 100, 0)]
    assert pixels_of(tmp_path, GREY_ALPHA, depth, deep((85, 128))) == [(85, 85, 85, 128)]
    assert pixels_of(tmp_path, RGB_ALPHA, depth, deep((1, 2, 3, 128))) == [(1, 2, 3, 128)]


@pytest.mark.parametrize("depth", [1, 2, 4, 8])
def test_a_palette(tmp_path, depth):
    pixels = pixels_of(tmp_path, PALETTE, depth, [(1,), (0,)], PLTE=bytes([1, 2, 3, 4, 5, 6]), tRNS=bytes([128]))
    assert pixels == [(4, 5, 6, 255), (1, 2, 3, 128)]
