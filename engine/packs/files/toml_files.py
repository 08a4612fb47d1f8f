"""Reading a TOML file that a person wrote, and finding the line that a key is on."""

import math
import os
import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import field
from itertools import islice
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from engine.errors import PackError, Problem
from engine.packs.files.limits import DEEPEST_NESTING, LARGEST_FILE, LONGEST_KEY, LONGEST_LIST, size_in_words
from engine.texts.messages import tr
from engine.values.frozen import frozen

KeyPath = tuple[str | int, ...]
REPEATED_TABLE = re.compile(r"Cannot declare .* twice")
REPEATED_KEY = re.compile(r"Cannot overwrite a value")
MOST_REPEATS = 50
STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|'{3}(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+''',
    re.DOTALL,
)
BARE_KEY = re.compile(rf"{STRING_OR_COMMENT.pattern}|([\w-]++)(?=[ \t]*+[=.\]])|[\w-]++", re.DOTALL)
DEEP_KEY = re.compile(rf"(?:\.[^.=,\[\]{{}}\n]*+){{{DEEPEST_NESTING}}}")
TOO_DEEP = "is nested more than {} deep"
LOOKALIKES = {
    "[\u00a0\u2007\u202f\u200b]": "this line has a no-break space; type a plain one",
    "[“”„«»]": 'text goes in straight quotes, "like this"',
    "[–—−]": "a minus is a plain hyphen, and a range is written [1, 6]",
    r"= *\d+,5": "a half is written with a point, as 0.5",
    "^```": "delete the ``` lines that were copied with it",
}


class TextRow(int):
    """As the last key of a path: a row of the text of several lines that the path leads to, from 0."""


def dotted(path: KeyPath) -> str:
    """Join keys with dots, counting a list's items from 1 as people do."""
    return ".".join(str(key + 1 if isinstance(key, int) else key) for key in path if not isinstance(key, TextRow))


@frozen
class TomlFile:
    """A parsed file that can find a key's line. One that is not TOML has no `text`, and lists its keys' `lines`."""

    file: Path
    text: str
    tables: dict[str, Any]
    lines: Mapping[Any, int] = field(default_factory=dict)

    def problem(self, path: KeyPath, message: str) -> Problem:
        return Problem(str(self.file), self.line_of(path), f"{dotted(path)}: {message}" if path else message)

    def file_of(self, _path: KeyPath) -> Path:
        return self.file

    def line_of(self, path: KeyPath) -> int:
        """Return a key's line. tomllib keeps no positions, so it is looked for below the nearest header."""
        if self.lines:
            return next((self.lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self.lines), 1)
        keys = [key for key in path if isinstance(key, str)]
        position = matched = 0
        passed = Counter[tuple[str, ...]]()
        for header in re.finditer(r"^[ \t]*\[\[?([^\[\]\n=]+)\]", self.text, re.MULTILINE):
            names = [name.strip(" \"'") for name in header[1].split(".")]
            if names == keys[: len(names)]:
                passed[tuple(names)] += 1
                # Of several [[tables]] with one name, the path says which.
                is_counted = path[: len(names) + 1] == (*names, passed[tuple(names)] - 1)
                if len(names) > matched or is_counted:
                    position, matched = header.start(), len(names)
        for key in keys[matched:]:
            pattern = re.compile(rf"(?<![\w-]){re.escape(key)}[\"']?\s*[=.\]]")
            if found := pattern.search(self.text, position):
                position = found.start()
        if path and isinstance(row := path[-1], TextRow):
            texts = re.compile(r"('''|\"\"\")\n?(.*?)\1", re.DOTALL).finditer(self.text, position)
            if written := next(islice(texts, path[-2] if isinstance(path[-2], int) else 0, None), None):
                return self.text.count("\n", 0, written.start(2)) + 1 + row
        return self.text.count("\n", 0, position) + 1


def read_at_most(file: Path, largest: int) -> bytes:
    """Read a file, or raise `PackError` if it is too large. A pipe tells no size, so one byte more is tried."""
    try:
        with file.open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            data = b"" if size > largest else stream.read((size or largest) + 1)
    except (OSError, ValueError) as error:
        raise PackError([Problem(str(file), 1, tr("cannot be read: {}", getattr(error, "strerror", error)))]) from None
    if max(size, len(data)) > largest:
        raise PackError([Problem(str(file), 1, tr("is larger than {}", size_in_words(largest)))])
    return data


def read_text(file: Path, largest: int = LARGEST_FILE, code_page: str = "cp1251") -> str:
    """Read a file in UTF-8, UTF-16 or the code page, with "\\n" for every line ending. Raises `PackError`."""
    data, encodings = read_at_most(file, largest), ["utf_8", "utf_16", code_page]
    # Drawings and music look like noise to the library, so no reading is refused for that, and Unicode always wins.
    readings = from_bytes(data, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False)
    if not readings:
        raise PackError([Problem(str(file), 1, tr("is not text; save it as UTF-8"))])
    text = str(max(readings, key=lambda reading: reading.encoding.startswith("utf")))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(file: Path, repeats: list[Problem] | None = None, largest: int = LARGEST_FILE) -> TomlFile:
    """Read a TOML file. Given `repeats`, note there each table or key written twice, and skip the second."""
    text = read_text(file, largest)
    _refuse_deep_keys(file, text)
    # Each repeat costs another reading of the whole file.
    for _ in range(1 + min(MOST_REPEATS, 1 + LARGEST_FILE // (len(text) + 1))):
        try:
            source = TomlFile(file, text, tomllib.loads(text))
        except RecursionError:
            raise PackError([Problem(str(file), 1, tr(TOO_DEEP, DEEPEST_NESTING))]) from None
        except ValueError as error:
            if text != (text := with_quoted_keys(text)):
                continue
            lines = text.split("\n")
            found = re.search(r"\(at line (\d+), column \d+\)$", str(error))
            line = int(found[1]) if found else len(text.rstrip().split("\n"))
            cause = tr("a number is too large") if "digits" in str(error)[-200:] and not found else _cause(error)
            problem = Problem(str(file), line, tr("is not valid TOML: {}{}", cause, _lookalike(lines[line - 1])))
            if repeats is None or not (span := _repeated_lines(str(error), lines, line - 1)):
                break
            name = lines[line - 1].partition("=")[0].strip()
            repeats.append(
                Problem(str(file), line, tr("{} is already defined in this file; rename or delete one", name))
            )
            text = "\n".join("" if number in span else words for number, words in enumerate(lines))
        else:
            _refuse_excess(source, source.tables, ())
            return source
    raise PackError([problem])


def with_quoted_keys(text: str) -> str:
    """Put quotes round each key in another alphabet. TOML wants them, and nobody who writes Russian expects that.

    >>> with_quoted_keys('[замок.двор]  # ров = 1\\nfight = { кобольд = 2 }').splitlines()
    ['["замок"."двор"]  # ров = 1', 'fight = { "кобольд" = 2 }']
    """
    return BARE_KEY.sub(lambda found: f'"{found[1]}"' if found[1] and not found[1].isascii() else found[0], text)


def _refuse_deep_keys(file: Path, text: str) -> None:
    """Refuse a dotted key of too many parts before tomllib meets it, as its time grows with their square."""
    bare = STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    if deep := DEEP_KEY.search(bare):
        raise PackError([Problem(str(file), bare.count("\n", 0, deep.start()) + 1, tr(TOO_DEEP, DEEPEST_NESTING))])


def _refuse_excess(source: TomlFile, value: object, path: KeyPath) -> None:
    excess = ""
    if len(path) > DEEPEST_NESTING:
        excess = tr(TOO_DEEP, DEEPEST_NESTING)
    elif isinstance(value, int) and value.bit_length() > 64:
        excess = tr("is too large a number")
    elif isinstance(value, list) and len(value) > LONGEST_LIST:
        excess = tr("has more than {} items", LONGEST_LIST)
    elif isinstance(value, dict) and max(map(len, value), default=0) > LONGEST_KEY:
        excess = tr("has a key of more than {} characters", LONGEST_KEY)
    if excess:
        raise PackError([source.problem(path, excess)])
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, part in parts:
        if not isinstance(part, str):
            _refuse_excess(source, part, (*path, key))


def _cause(error: ValueError) -> str:
    """Return what tomllib says, in the language that is spoken if it is among the common mistakes."""
    cause, _, place = str(error).rpartition(" (at ")
    if where := re.fullmatch(r"line (\d+), column (\d+)\)", place):
        return tr("{} (at line {}, column {})", tr(cause), where[1], where[2])
    return tr("{} (at end of document)", tr(cause)) if cause else place


def _lookalike(line: str) -> str:
    """Return advice on a character that a word processor or a web page put in place of a plain one."""
    bare = re.sub(r'"[^"]*"|#.*', "", line[:1000])
    return next((f"; {tr(advice)}" for pattern, advice in LOOKALIKES.items() if re.search(pattern, bare)), "")


def _repeated_lines(error: str, lines: list[str], first: int) -> range:
    if not (header := re.match(r"\s*\[([^\[\]]{1,1000})\]", lines[first])):
        return range(first, first + 1) if REPEATED_KEY.match(error) and _is_toml(lines[first]) else range(0)
    if not REPEATED_TABLE.match(error):
        return range(0)
    another = re.compile(rf"\s*\[(?!\[?{re.escape(header[1])}\.)\[?[\w.\"' -]+\]\]?\s*(#|$)")
    return range(first, next((n for n in range(first + 1, len(lines)) if another.match(lines[n])), len(lines)))


def _is_toml(line: str) -> bool:
    try:
        return bool(tomllib.loads(line))
    except (ValueError, RecursionError):
        return False
