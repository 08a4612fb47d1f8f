"""Drawing one of so many things with the box's two dice, each thing as likely as any other."""

import itertools
from dataclasses import dataclass

from engine import Text, text


@dataclass(frozen=True, slots=True)
class Lot:
    """`faces` has what picks each thing. With `has_blanks`, any other throw is made again."""

    dice: Text
    faces: list[str]
    has_blanks: bool


def lot_of(count: int) -> Lot:
    """
    >>> lot_of(2).faces, lot_of(5).faces, lot_of(7).faces[-1], lot_of(20).faces[5:8]
    (['1–3', '4–6'], ['1', '2', '3', '4', '5'], '13–14', ['16', '21', '22'])
    """
    if count <= 18:
        sides = 6 if count <= 6 else 18
        dice, throws = Text("book.dice.d6" if sides == 6 else "book.dice.main"), [str(n + 1) for n in range(sides)]
    else:
        digits = next(digits for digits in itertools.count(2) if 6**digits >= count)
        dice = text("book.dice.digits", n=digits)
        throws = ["".join(faces) for faces in itertools.product("123456", repeat=digits)]
    share = len(throws) // count
    ends = ((throws[share * place], throws[share * (place + 1) - 1]) for place in range(count))
    return Lot(dice, [low if low == high else f"{low}–{high}" for low, high in ends], share * count < len(throws))
