"""A PNG named in a pack is carried inside the compiled content, so nothing needs its path afterwards."""

import base64
import io
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from engine.packs.advice import suggestion

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIX = ".png"
EMBEDDED = "data:image/png;base64,"
LONGEST_SIDE = 2048


def names_a_picture(drawing: str) -> bool:
    return "\n" not in drawing and drawing.lower().endswith(SUFFIX)


def embedded(folder: Path, name: str) -> str:
    """Raises `ValueError`, with a message for whoever wrote the name."""
    from PIL import Image

    # Looked up in a list, so that letter case counts on every system and no name leads out of the pack.
    found = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if names_a_picture(file.name)}
    if not (file := found.get(PurePosixPath(name.replace("\\", "/")).as_posix())):
        raise ValueError(f"there is no picture {name!r} in this file's folder or below it{suggestion(name, found)}")
    try:
        data = file.read_bytes()
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            if max(image.size) <= LONGEST_SIDE:
                image.load()
                return EMBEDDED + base64.b64encode(data).decode()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise ValueError(f"{name} cannot be read as a PNG; export it again in that format") from None
    raise ValueError(f"{name} is too large; no side may be over {LONGEST_SIDE} pixels")


def image_in(drawing: str) -> "Image | None":
    """None for a drawing that is not a PNG."""
    if not drawing.startswith(EMBEDDED):
        return None
    from PIL import Image

    return Image.open(io.BytesIO(base64.b64decode(drawing.removeprefix(EMBEDDED)))).convert("RGBA")
