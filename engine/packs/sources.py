"""Reading a TOML file that a person wrote, and finding the line that a key is on."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine.errors import PackError, Problem

KeyPath = tuple[str | int, ...]
REPEATED_TABLE = re.compile(r"Cannot declare .* twice")
REPEATED_KEY = re.compile(r"Cannot overwrite a value")
MOST_REPEATS = 50
LOOKALIKES = {
    "[\u00a0\u2007\u202f\u200b]": "this line has a no-break space; type a plain one",
    "[“”„«»]": 'text goes in straight quotes, "like this"',
    "[–—−]": "a minus is a plain hyphen, and a range is written [1, 6]",
    r"= *\d+,5": "a half is written with a point, as 0.5",
    "^```": "delete the ``` lines that were copied with it",
}


def dotted(path: KeyPath) -> str:
    """People count a list's items from 1."""
    return ".".join(str(key + 1 if isinstance(key, int) else key) for key in path)


@dataclass(frozen=True, slots=True)
class Source:
    """One that is not TOML has no `text`, and lists the `lines` that its keys came from."""

    file: Path
    text: str
    tables: dict[str, Any]
    lines: Mapping[Any, int] = field(default_factory=dict)

    def problem(self, path: KeyPath, message: str) -> Problem:
        return Problem(str(self.file), self.line_of(path), f"{dotted(path)}: {message}" if path else message)

    def file_of(self, _path: KeyPath) -> Path:
        return self.file

    def line_of(self, path: KeyPath) -> int:
        """tomllib keeps no positions, so find the nearest table header and look for the other keys below it."""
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
        return self.text.count("\n", 0, position) + 1


def read_text(file: Path) -> str:
    """UTF-8 or UTF-16 as editors save them, and failing those Windows-1251."""
    try:
        data = file.read_bytes()
        if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
            decoded = data.decode("utf-16")
        else:
            try:
                decoded = data.decode("utf-8-sig")
            except UnicodeDecodeError:
                decoded = data.decode("cp1251")
    except OSError as error:
        raise PackError([Problem(str(file), 1, f"cannot be read: {error.strerror}")]) from None
    except UnicodeDecodeError:
        raise PackError([Problem(str(file), 1, "is not text; save it as UTF-8")]) from None
    return decoded.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(file: Path, repeats: list[Problem] | None = None) -> Source:
    """Given `repeats`, it notes there each table or key that is written twice, and reads on without the second."""
    text = read_text(file)
    for _ in range(MOST_REPEATS):
        try:
            return Source(file, text, tomllib.loads(text))
        except (ValueError, RecursionError) as error:
            lines = text.split("\n")
            found = re.search(r"at line (\d+)", str(error))
            line = int(found[1]) if found else len(text.rstrip().split("\n"))
            problem = Problem(str(file), line, f"is not valid TOML: {error}{_lookalike(lines[line - 1])}")
            if repeats is None or not (span := _repeated_lines(str(error), lines, line - 1)):
                break
            name = lines[line - 1].partition("=")[0].strip()
            repeats.append(Problem(str(file), line, f"{name} is already defined in this file; rename or delete one"))
            text = "\n".join("" if number in span else words for number, words in enumerate(lines))
    raise PackError([problem])


def _lookalike(line: str) -> str:
    """What a word processor or a web page puts in, and the eye does not see."""
    bare = re.sub(r'"[^"]*"|#.*', "", line)
    return next((f"; {advice}" for pattern, advice in LOOKALIKES.items() if re.search(pattern, bare)), "")


def _repeated_lines(error: str, lines: list[str], first: int) -> range:
    if not (header := re.match(r"\s*\[([^\[\]]+)\]", lines[first])):
        return range(first, first + 1) if REPEATED_KEY.match(error) and _is_toml(lines[first]) else range(0)
    if not REPEATED_TABLE.match(error):
        return range(0)
    another = re.compile(rf"\s*\[(?!\[?{re.escape(header[1])}\.)\[?[\w.\"' -]+\]\]?\s*(#|$)")
    return range(first, next((n for n in range(first + 1, len(lines)) if another.match(lines[n])), len(lines)))


def _is_toml(line: str) -> bool:
    try:
        return bool(tomllib.loads(line))
    except ValueError:
        return False
