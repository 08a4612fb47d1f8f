"""Lays tables out as TOML in the manner of the book: a header for each entry and room, and dotted keys within."""

import json
import re
from collections.abc import Iterator
from typing import Any

LONGEST_INLINE = 100
Keys = tuple[str, ...]


def section(keys: Keys, table: dict[str, Any], *, is_one_of_many: bool = False) -> str:
    """Return a table under its header, and after it its `rooms` and its `choices` under theirs.

    >>> print(section(("hut", "door"), {"say": {"en": "Shut."}, "choices": [{"en": "Knock", "xp": 0.5}]}))
    [hut.door]
    say = { en = "Shut." }
    <BLANKLINE>
    [[hut.door.choices]]
    en = "Knock"
    xp = 0.5
    <BLANKLINE>
    """
    own = dict(table)
    rooms = own.pop("rooms") if keys[0] == "adventures" and "rooms" in own else {}
    choices = own.pop("choices") if own.get("choices") else []
    header = f"[[{_dotted(keys)}]]" if is_one_of_many else f"[{_dotted(keys)}]"
    parts = ["".join(f"{line}\n" for line in (header, *_lines((), own)))]
    parts += [section((*keys, "rooms", key), room) for key, room in rooms.items()]
    parts += [section((*keys, "choices"), choice, is_one_of_many=True) for choice in choices]
    return "\n".join(parts)


def _lines(outer: Keys, table: dict[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        written = _value(value)
        if isinstance(value, dict) and (len(written) > LONGEST_INLINE or "\n" in written):
            yield from _lines((*outer, key), value)
        else:
            yield f"{_dotted((*outer, key))} = {written}"


def _value(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_dotted((key,))} = {_value(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        items = list(map(_value, value))
        is_long = sum(map(len, items)) > LONGEST_INLINE and all(isinstance(item, dict) for item in value)
        return "[\n" + "".join(f"  {item},\n" for item in items) + "]" if is_long else f"[{', '.join(items)}]"
    if isinstance(value, str) and "\n" in value and "'''" not in value:
        return f"'''\n{value}'''"
    return json.dumps(value, ensure_ascii=False)


def _dotted(keys: Keys) -> str:
    return ".".join(key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key) for key in keys)
