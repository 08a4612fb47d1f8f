"""Embeds a pack's PNG files in the compiled content, so that nothing needs their paths afterwards."""

import base64
import io
import unicodedata
import warnings
from functools import cache
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from engine.packs.files.limits import LARGEST_FILE, LARGEST_GALLERY, size_in_words
from engine.packs.files.listing import files_in
from engine.packs.files.toml_files import read_at_most
from engine.packs.suggestions import suggestion
from engine.texts.messages import tr

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIX = ".png"
EMBEDDED = "data:image/png;base64,"
LONGEST_SIDE = 2048
BYTES_A_PIXEL = 4
DEPTH_AT = 24
"""The place in a PNG file of the bits that a sample has."""


def names_a_picture(drawing: str) -> bool:
    return "\n" not in drawing and drawing.lower().endswith(SUFFIX)


class Pictures:
    """The pictures of one load. A file counts against the limit each time it is named, as each is carried apart."""

    def __init__(self) -> None:
        self._files_in = cache(_pictures_in)
        self._bytes = 0

    def embedded(self, folder: Path, name: str) -> str:
        """Return a picture as a data URL. Raises `ValueError`, with a message for whoever wrote the name."""
        # Looked up in a list, so that letter case counts on every system and no name leads out of the pack.
        found = self._files_in(folder)
        if not (file := found.get(_composed(PurePosixPath(name.replace("\\", "/")).as_posix()))):
            raise ValueError(
                tr("there is no picture {!r} in this file's folder or below it{}", name, suggestion(name, found))
            )
        if self._bytes <= LARGEST_GALLERY:
            data = read_at_most(file, LARGEST_FILE)
            self._bytes += len(data) + BYTES_A_PIXEL * _pixels_in(data, name)
            if self._bytes <= LARGEST_GALLERY:
                return EMBEDDED + base64.b64encode(data).decode()
        raise ValueError(
            tr("with this one the pictures take more than {} when unpacked", size_in_words(LARGEST_GALLERY))
        )


def _pictures_in(folder: Path) -> dict[str, Path]:
    return {_composed("/".join(parts)): file for parts, file in files_in(folder).items() if names_a_picture(file.name)}


def _pixels_in(data: bytes, name: str) -> int:
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            if max(image.size) <= LONGEST_SIDE:
                image.convert("RGBA")
                return image.width * image.height
    except Image.DecompressionBombError:
        pass
    except (OSError, SyntaxError, ValueError):
        raise ValueError(tr("{} cannot be read as a PNG; export it again in that format", name)) from None
    raise ValueError(tr("{} is too large; no side may be over {} pixels", name, LONGEST_SIDE))


def _composed(name: str) -> str:
    """Normalise a file's name, as macOS may keep «й» as two characters."""
    return unicodedata.normalize("NFC", name)


def image_in(drawing: str) -> "Image | None":
    """Decode an embedded PNG, or return None for a drawing that is not one."""
    if not drawing.startswith(EMBEDDED):
        return None
    from PIL import Image

    data = base64.b64decode(drawing.removeprefix(EMBEDDED))
    return _as_rgba(Image.open(io.BytesIO(data), formats=["PNG"]), depth=data[DEPTH_AT])


def _as_rgba(image: "Image", depth: int) -> "Image":
    """Convert a PNG of any depth. Pillow alone clips 16-bit greys, and misses a clear colour that is not of 8 bits."""
    import numpy as np
    from PIL import Image

    if depth in (1, 8) or image.mode not in ("L", "I", "I;16", "RGB"):
        return image.convert("RGBA")
    clear, samples = image.info.get("transparency"), np.atleast_3d(np.asarray(image))
    pixels = np.full((image.height, image.width, 4), 255, np.uint8)
    pixels[..., :3] = samples >> 8 if image.mode.startswith("I") else samples
    if clear is not None:
        # Pillow has already brought all but 16-bit greys to 8 bits, and has left the clear colour as it was written.
        key = clear * 255 // (2**depth - 1) if depth < 8 else np.array(clear) >> 8 * (image.mode == "RGB")
        pixels[(samples == key).all(axis=2), 3] = 0
    return Image.fromarray(pixels)
