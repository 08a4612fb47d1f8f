"""Parses one cell of a sheet. Each function raises `ValueError`, saying what to write instead."""

import re

from engine.packs.suggestions import advice
from engine.texts.messages import tr
from game.rules.combat.card_sheets.rows import normalised

DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
HALF = r"\d+(?:[.,][05]0*(?!\d))?"
BLOWS = re.compile(rf"(?:(\d{{1,2}}) ?[xх×*] ?)?({HALF})(?: ?(?:-+|\.\.+|…|to) ?({HALF}))?(?: ?(?:rp|ор))?")
DATE = re.compile(r"\d+[-./]\d+[-./]\d{4}|\d{4}-\d\d-\d\d|\d+[-. ][^\W\d]{3}|[^\W\d]{3}[-. ]\d+$")
NOTHING = ("", "no", "none", "нет", "false", "ложь")
NEVER = ("ам", "am", "aм", "аm", "never", "никогда")
YES = ("yes", "да", "x", "х", "1", "true", "истина")
HARMS = {
    "poison": "яд",
    "paralysis": "паралич",
    "acid": "кислота",
    "fire": "огонь",
    "gas": "газ",
    "petrification": "окаменение",
    "spell": "заклинание",
    "staff": "посох",
    "engulfing": "поглощение",
}
KINDS = {"каменный": "stone", "оборотень": "were", "нежить": "undead", "зверь": "animal"}


def is_nothing(cell: str) -> bool:
    return normalised(cell) in NOTHING and "+" not in cell and "?" not in cell


def parts(cell: str) -> list[str]:
    return [] if is_nothing(cell) else [part.strip() for part in re.split(r"[;/]|,(?=\D)", cell) if part.strip()]


def whole(cell: str) -> int:
    """Parse a whole number.

    >>> whole("−3"), whole("1 200"), whole("14+"), whole("3,0")
    (-3, 1200, 14, 3)
    """
    if found := re.fullmatch(r"([-+]?(?:\d{1,9}|\d{1,3}(?: \d{3})+))(?:[.,]00?)?\+?", _tidy(cell)):
        return int(found[1].replace(" ", ""))
    if re.fullmatch(r"\d{1,3}[.,]\d{3}", cell):
        raise ValueError(tr("{} is ambiguous, as the mark may part thousands or a fraction; write digits alone", cell))
    raise ValueError(tr("expected a whole number, found {!r}", cell))


def blows(cell: str) -> list[list[float]]:
    """Parse damage into a range for each blow.

    >>> blows("2 × 0,5–1 + 1-6")
    [[0.5, 1], [0.5, 1], [1, 6]]
    """
    ranges = []
    for part in [] if is_nothing(cell) else re.split(r" ?[+;/] ?|, |,(?![05]0*(?!\d))", _undated(cell)):
        if not (found := BLOWS.fullmatch(part)):
            if re.search(r"-\d+,[05]-", part):
                raise ValueError(tr("the comma in {} is ambiguous: a half, or two blows; part blows with +", cell))
            raise ValueError(tr("expected damage such as 1–6, 0,5–1 + 1–3 or 2 × 1–4, found {!r}", cell))
        if "," in cell and not found[3] and part != _tidy(cell):
            raise ValueError(tr("the comma in {} is ambiguous; damage comes in halves, and + parts two blows", cell))
        ranges += [[_half(found[2]), _half(found[3] or found[2])]] * int(found[1] or 1)
    return ranges


def faces(cell: str) -> list[int]:
    """Parse faces of a d6.

    >>> faces("1–3, 6"), faces("—")
    ([1, 2, 3, 6], [])
    """
    found: set[int] = set()
    for part in [] if is_nothing(cell) else re.split(r"[ ,;./]+", re.sub(r" ?(-|\.\.) ?", "-", _undated(cell))):
        if not (span := re.fullmatch(r"([1-6])(?:-([1-6]))?", part)) or span[1] > (span[2] or span[1]):
            raise ValueError(tr("expected faces of a d6, such as 1–4 or 1, 3, 5, found {!r}", cell))
        found.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return sorted(found)


def morale(cell: str) -> int | None:
    if normalised(cell) in NEVER or is_nothing(cell):
        return None
    if not re.search(r"\d", cell):
        raise ValueError(tr("expected a number, or «Ам» for one that never flees, found {!r}", cell))
    return whole(cell)


def harm(cell: str) -> str:
    names = {name: key for key, russian in HARMS.items() for name in (key, russian)}
    if normalised(cell) not in names:
        raise ValueError(tr("there is no special attack {!r}{}", cell, advice(normalised(cell), names)))
    return names[normalised(cell)]


def kinds(cell: str) -> list[str]:
    return [KINDS.get(normalised(part), part.casefold()) for part in parts(cell)]


def _tidy(cell: str) -> str:
    """Unify dashes and case, and drop the apostrophe that marks a spreadsheet's cell as text."""
    return cell.translate(DASHES).removeprefix("'").casefold()


def _undated(cell: str) -> str:
    if DATE.match(tidy := _tidy(cell)):
        raise ValueError(
            tr("the spreadsheet made a date, {}, of a range; format the column as text and retype it", cell)
        )
    return tidy


def _half(written: str) -> float:
    number = float(written.replace(",", "."))
    return int(number) if number.is_integer() else number
