"""The two dice of the box: a dark d3 and a light d6."""

from PIL.Image import Image

from engine.window.colours import WHITE, Colour
from engine.window.prose import Span
from engine.window.sketches import Sketch, box, disc, rasterise
from game.ui.look.icons import icon

IVORY, EBONY, RIM = (242, 234, 212, 255), (30, 26, 34, 255), (150, 140, 150, 255)
_CORNERS = [(-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0)]
PIPS = {face: _CORNERS[: face - face % 2] + [(0, 0)] * (face % 2) for face in range(1, 7)}


def _sketch(sides: int, face: int) -> Sketch:
    body, pip, rim = (EBONY, IVORY, RIM) if sides == 3 else (IVORY, EBONY, IVORY)
    pips = (disc(7.9 + 3.5 * x, 7.9 + 3.5 * y, 1.4, pip) for x, y in PIPS[face])
    return (box(1, 1, 14.8, 14.8, rim, corner=2.6), box(1.8, 1.8, 14, 14, body, corner=2), *pips)


SMALL_DICE = {(sides, face): icon(_sketch(sides, face)) for sides in (3, 6) for face in range(1, sides + 1)}


def small_dice(sides: tuple[int, ...], faces: tuple[int, ...], colour: Colour = WHITE) -> Span:
    """A mod's die of another kind is shown as its number."""
    return Span("".join(SMALL_DICE.get(die, f"[{die[1]}]") for die in zip(sides, faces, strict=False)), colour)


def large_die(sides: int, face: int, width: int, height: int) -> Image:
    return rasterise(_sketch(sides, face), width, height)
