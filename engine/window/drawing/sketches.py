"""Small drawings on a 16 by 16 grid, rasterised at whatever size they are shown."""

from typing import Literal

from msgspec import Struct
from PIL import Image, ImageDraw

GRID = 16
OVERSAMPLING = 4
Ink = tuple[int, int, int, int]
FULL: Ink = (255, 255, 255, 255)
"""A cell's own colour multiplies the ink, so this comes out as that colour."""
ERASED: Ink = (0, 0, 0, 0)


class Shape(Struct, frozen=True):
    kind: Literal["polygon", "oval", "box", "stroke"]
    points: tuple[float, ...]
    ink: Ink
    size: float = 0


Sketch = tuple[Shape, ...]


def polygon(*points: float, ink: Ink = FULL) -> Shape:
    return Shape("polygon", points, ink)


def disc(x: float, y: float, radius: float, ink: Ink = FULL) -> Shape:
    return Shape("oval", (x - radius, y - radius, x + radius, y + radius), ink)


def box(left: float, top: float, right: float, bottom: float, ink: Ink = FULL, corner: float = 0) -> Shape:
    return Shape("box", (left, top, right, bottom), ink, corner)


def stroke(*points: float, ink: Ink = FULL, width: float = 1.2) -> Shape:
    return Shape("stroke", points, ink, width)


def rasterise(sketch: Sketch, width: int, height: int) -> Image.Image:
    """Draw a sketch as a centred square. A later shape replaces what it covers, so `ERASED` cuts a hole."""
    side = min(width, height)
    scale = side * OVERSAMPLING / GRID
    large = Image.new("RGBA", (side * OVERSAMPLING,) * 2)
    pen = ImageDraw.Draw(large)
    for shape in sketch:
        points = [point * scale for point in shape.points]
        if shape.kind == "polygon":
            pen.polygon(points, shape.ink)
        elif shape.kind == "oval":
            pen.ellipse(points, shape.ink)
        elif shape.kind == "box":
            pen.rounded_rectangle(points, shape.size * scale, shape.ink)
        else:
            pen.line(points, shape.ink, max(1, round(shape.size * scale)), joint="curve")
    image = Image.new("RGBA", (width, height))
    image.paste(large.resize((side, side), Image.Resampling.BOX), ((width - side) // 2, (height - side) // 2))
    return image
