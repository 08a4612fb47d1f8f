"""Tables that pick one of so many things with the box's two dice, each thing as likely as any other."""

import itertools

from engine import Text, text
from engine.values.frozen import frozen


@frozen
class DiceTable:
    """The dice to throw, and the `faces` that pick each thing. With `has_blanks`, any other throw is made again."""

    dice: Text
    faces: list[str]
    has_blanks: bool


def dice_table(count: int) -> DiceTable:
    """Return a fair table for so many things.

    >>> dice_table(2).faces, dice_table(5).faces, dice_table(7).faces[-1], dice_table(20).faces[5:8]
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
    return DiceTable(dice, [low if low == high else f"{low}–{high}" for low, high in ends], share * count < len(throws))
