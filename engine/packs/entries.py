"""One table of content as it was written and patched, and who wrote which part of it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine.errors import Problem
from engine.packs.files.toml_files import KeyPath, TomlFile, dotted
from engine.packs.manifest import Pack


@dataclass(frozen=True, slots=True)
class Location:
    pack: Pack
    source: TomlFile
    keys: KeyPath

    def __truediv__(self, key: str | int) -> "Location":
        return Location(self.pack, self.source, (*self.keys, key))

    def __str__(self) -> str:
        return f"{self.source.file}:{self.source.line_of(self.keys)}"

    def problem(self, message: str, inner: KeyPath = ()) -> Problem:
        return self.source.problem((*self.keys, *inner), message)


@dataclass(frozen=True, slots=True)
class Touch:
    """What a patch did at `path` within an entry. `advice` is for when a key that it made may be a slip."""

    verb: str
    path: KeyPath
    value: Any
    place: Location
    advice: str = ""


@dataclass(slots=True)
class WrittenEntry:
    """`table` is None if its file cannot be read."""

    place: Location
    table: Any
    touches: list[Touch] = field(default_factory=list)

    def problem(self, path: KeyPath, message: str) -> Problem:
        """At the patch that wrote this, if one did. The path begins with the keys of the entry's place."""
        inner = path[len(self.place.keys) :]
        if touch := self._writer_of(inner):
            rest = inner[len(touch.path) :]
            return touch.place.problem(message + touch.advice * (not rest), rest)
        for touch in reversed(self.touches):
            if touch.path[: len(inner)] == inner:
                return touch.place.problem(f"after this patch, {dotted(path)}: {message}")
        return self.place.source.problem(path, message)

    def file_of(self, path: KeyPath) -> Path:
        return (self._writer_of(path[len(self.place.keys) :]) or self).place.source.file

    def _writer_of(self, inner: KeyPath) -> Touch | None:
        return next((touch for touch in reversed(self.touches) if inner[: len(touch.path)] == touch.path), None)


Written = dict[str, dict[str, WrittenEntry]]
"""By collection and id."""
