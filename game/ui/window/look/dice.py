"""The two dice of the box: a dark d3 and a light d6."""

from PIL.Image import Image, Resampling

from engine.window.drawing.colours import WHITE, Colour
from engine.window.drawing.sketches import Sketch, box, disc, rasterise
from engine.window.widgets.prose import Span
from game.ui.window.look.icons import icon

IVORY, EBONY, RIM = (242, 234, 212, 255), (30, 26, 34, 255), (150, 140, 150, 255)
_CORNERS = [(-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0)]
TUMBLES = 7
PIPS = {face: _CORNERS[: face - face % 2] + [(0, 0)] * (face % 2) for face in range(1, 7)}


def _sketch(sides: int, face: int) -> Sketch:
    body, pip, rim = (EBONY, IVORY, RIM) if sides == 3 else (IVORY, EBONY, RIM)
    pips = (disc(7.9 + 3.5 * x, 7.9 + 3.5 * y, 1.4, pip) for x, y in PIPS[face])
    return (box(1, 1, 14.8, 14.8, rim, corner=2.6), box(1.8, 1.8, 14, 14, body, corner=2), *pips)


SMALL_DICE = {(sides, face): icon(_sketch(sides, face)) for sides in (3, 6) for face in range(1, sides + 1)}
DICE_CODES = [ord(half) for die in SMALL_DICE.values() for half in die]


def small_dice(sides: tuple[int, ...], faces: tuple[int, ...], colour: Colour = WHITE) -> Span:
    """Return dice as icons within text. A mod's die of another kind is shown as its number."""
    return Span("".join(SMALL_DICE.get(die, f"[{die[1]}]") for die in zip(sides, faces, strict=False)), colour)


def tumbling(sides: int, face: int, progress: float, salt: int) -> int:
    """Return the face that a die shows as it falls. Only the last comes from the game's dice."""
    return face if progress >= 1 else (face + salt + int(progress * TUMBLES) * (sides - 1)) % sides + 1


def large_die(sides: int, face: int, angle: int, width: int, height: int) -> Image:
    return rasterise(_sketch(sides, face), width, height).rotate(angle, Resampling.BICUBIC)
