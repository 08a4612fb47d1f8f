"""Ways to spoil a good file, all drawn from one seeded `random.Random`."""

import copy
import datetime
import json

SPLINTERS = [
    *(b'"', b"'", b'"""', b"[", b"]", b"[[", b"{", b"}", b"=", b".", b",", b";", b"\t", b"\n", b"\r", b"#", b"\\"),
    *(b"\0", b"\xff\xfe", b"\xef\xbb\xbf", b"\x98", b"\x1b[2J", b"\\u0000", b"\\ud800", b"-", b"9" * 30, b"9" * 5000),
    *(b"0x" + b"f" * 5000, b"nan", b"inf", b"1e999", b"true", b"null", b"1979-05-27", b" " * 300, b"{name:the}"),
    *(b"msgid ", b"msgstr ", b"msgstr[9] ", b"msgid_plural ", b"msgctxt ", b"#~ ", b"#, ", b"#: ", b"#| "),
    *(b"%", b"%00", b"%ff", b":", b"@", b"<=", b"|", b"+", b"/", b".."),
    *(word.encode() for word in ("²", "٣", "İ", "ё", "\u2028", "\u00a0", "😀", "×", "–", "Ам")),
]
NUMBERS = [0, 1, -1, 2, 3, 5, 6, 12, 18, 21, 40, 100, 255, 500, 10_000, 1_000_000, 10**9, -(10**9)]
WORDS = ["", " ", "x", "them", "back", "main", "{", "{hero:acc}", "{0!r:>9999}", "\0", "\n", "ё" * 300, "../a.png"]
WORDS += ["data:image/png;base64,A"]
STRANGERS = [*NUMBERS, *WORDS, True, False, 0.5, 1e308, float("nan"), 2**63, datetime.date.min]
STRANGERS += [[], {}, [[]], [{}], {"1": {}}, {"en": "a"}]


def spoilt_bytes(dice, data):
    for _ in range(dice.choice((1, 1, 2, 5))):
        start = dice.randrange(len(data) + 1)
        if dice.random() < 0.3:
            start = data.rfind(dice.choice((b"\n", b"=", b" ", b'"')), 0, start) + 1
        end = start + dice.choice((0, 0, 1, 1, 4, 20, len(data)))
        other = dice.randrange(len(data) + 1)
        patch = dice.choice(
            (
                b"",
                dice.choice(SPLINTERS),
                dice.choice(SPLINTERS),
                dice.randbytes(min(end - start, 8)),
                data[other : other + 40],
            )
        )
        data = data[:start] + patch + data[end:]
    return data


def spoilt_text(dice, text):
    """As the command line would give it, with undecodable bytes as surrogates."""
    return spoilt_bytes(dice, text.encode()).decode(errors="surrogateescape")


def places_in(value, path=()):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key, (*path, key)
        yield from places_in(part, (*path, key))


def spoilt_tables(dice, tables, *, keeping_types=False):
    tables = copy.deepcopy(tables)
    for _ in range(dice.choice((1, 1, 2, 4))):
        if not (places := list(places_in(tables))):
            break
        (holder, key, _), (other, other_key, _) = dice.choice(places), dice.choice(places)
        way = dice.randrange(10)
        if way < 2:
            del holder[key]
        elif keeping_types or way < 5:
            holder[key] = another_like(dice, holder[key], [one[name] for one, name, _ in places])
        elif way < 8:
            holder[key] = copy.deepcopy(dice.choice((dice.choice(STRANGERS), other[other_key])))
        elif isinstance(holder, dict):
            holder[str(dice.choice((other_key, dice.choice(WORDS), 1, "change")))] = holder.pop(key)
    return tables


def another_like(dice, value, others):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return dice.choice(NUMBERS)
    if isinstance(value, str):
        return dice.choice([one for one in others if isinstance(one, str)] if dice.random() < 0.7 else WORDS)
    return (
        copy.deepcopy(dice.choice((value[:0], value[:1], value * 3)))
        if isinstance(value, list)
        else type(value)()
        if isinstance(value, dict)
        else value
    )


def as_toml(tables):
    return "".join(f"{_inline(key)} = {_inline(value)}\n" for key, value in tables.items()).encode(errors="replace")


def _inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_inline(key)} = {_inline(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)
