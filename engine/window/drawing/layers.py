"""What lies under the text of a frame. Each `rect` is in text cells."""

from collections.abc import Callable, Hashable, Sequence

from msgspec import Struct
from PIL.Image import Image
from tcod.console import Console

from engine.window.drawing.geometry import Rect
from engine.window.drawing.pixels import Pixels


class Tiles(Struct, frozen=True):
    """Square tiles `side` pixels wide, from the corner of `rect` and cut off at its edges."""

    rect: Rect
    console: Console
    side: int


class Raster(Struct, frozen=True):
    """Pixels enlarged `zoom` times, from the corner of `rect` and cut off at its edges."""

    rect: Rect
    pixels: Pixels
    zoom: float


class Picture(Struct, frozen=True):
    """An image that `paint(*subject, width, height)` makes once for each size. `shift` is in pixels."""

    rect: Rect
    paint: Callable[..., Image]
    subject: tuple[Hashable, ...]
    shift: tuple[int, int] = (0, 0)


class Stamp(Struct, frozen=True):
    """An image that `paint(*subject)` makes once, with its middle `x`, `y` pixels from the corner of its layer."""

    paint: Callable[..., Image]
    subject: tuple[Hashable, ...]
    x: float
    y: float
    opacity: float = 1.0


class Stamps(Struct, frozen=True):
    """Many small images, one over another and cut off at the edges of `rect`."""

    rect: Rect
    stamps: Sequence[Stamp]


class Backing(Struct, frozen=True):
    """The colours that cells had before a hole was cut in them, one pixel to a cell."""

    rect: Rect
    pixels: Pixels


Layer = Tiles | Raster | Picture | Stamps | Backing
