"""The box has two dice, a d3 and a d6, and every roll is made with them."""

from functools import cache

from engine import Dice, Entity, Text, World
from game.rules.core.units import HALVES

D3 = Dice((3,))
D6 = Dice((6,))
MAIN = Dice((3, 6), lambda faces: 6 * (faces[0] - 1) + faces[1])
"""The d3 and the d6 read together as 1 to 18."""
HIGHEST_NEED = 18

_HALVED_D6 = Dice((6,), lambda faces: 1 if faces[0] <= 3 else 2)
_TWO_D3 = Dice((3, 3), lambda faces: 3 * (faces[0] - 1) + faces[1])
_SMALLEST_FITTING = ((1, Dice((), lambda _: 1)), (2, _HALVED_D6), (3, D3), (6, D6), (9, _TWO_D3), (18, MAIN))


@cache
def range_dice(low: int, high: int, step: int = 1) -> Dice:
    """Return dice that are uniform on `low`, `low + step`, … `high`. A throw above the span is made again.

    | Span | 2            | 3  | 4–6 | 7–9               | 10–18     |
    |------|--------------|----|-----|-------------------|-----------|
    | Dice | d6 in halves | d3 | d6  | 3 × (d3 − 1) + d3 | main roll |

    >>> range_dice(4, 9).read((3,))
    6
    """
    span = (high - low) // step + 1
    dice = next((dice for most, dice in _SMALLEST_FITTING if span <= most), Dice((span,)))

    def read(faces: tuple[int, ...]) -> int | None:
        place = dice.read(faces)
        return low + (place - 1) * step if place is not None and place <= span else None

    return Dice(dice.sides, read)


def rp_dice(span: tuple[int, int], bonus: int = 0) -> Dice:
    """Return dice for a range in halves. They go in whole RP, unless its ends are an odd half apart, as in 0.5–1."""
    low, high = span
    return range_dice(low + bonus, high + bonus, 1 if (high - low) % HALVES else HALVES)


def throw_rp(
    world: World,
    span: tuple[int, int],
    purpose: str,
    about: Text,
    actor: Entity | None = None,
    target: Entity | None = None,
) -> int:
    """Roll on a range of RP and return halves. A fixed amount needs no dice."""
    if span[0] == span[1]:
        return span[0]
    return world.throw(rp_dice(span), purpose, about, actor=actor, target=target, scale=HALVES)
