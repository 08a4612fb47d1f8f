"""Reading a TOML file that a person wrote, and finding the line that a key is on."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.errors import PackError, Problem

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Source:
    file: Path
    text: str
    tables: dict[str, Any]

    def problem(self, path: KeyPath, message: str) -> Problem:
        where = ".".join(str(key + 1 if isinstance(key, int) else key) for key in path)
        return Problem(str(self.file), self._line_of(path), f"{where}: {message}" if where else message)

    def _line_of(self, path: KeyPath) -> int:
        """tomllib keeps no positions, so find the nearest table header and look for the other keys below it."""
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


def read_toml(file: Path) -> Source:
    text = read_text(file)
    try:
        return Source(file, text, tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        raise PackError([Problem(str(file), int(line[1]) if line else 1, f"is not valid TOML: {error}")]) from None
