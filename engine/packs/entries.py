"""One table of content as it was written and patched, and who wrote which part of it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine.errors import Problem
from engine.packs.files.toml_files import KeyPath, TomlFile, dotted
from engine.packs.manifest import Pack
from engine.texts.messages import tr
from engine.values.frozen import frozen


@frozen
class Location:
    """A place in a pack's file, given by the keys that lead to it."""

    pack: Pack
    source: TomlFile
    keys: KeyPath

    def __truediv__(self, key: str | int) -> "Location":
        return Location(self.pack, self.source, (*self.keys, key))

    def __str__(self) -> str:
        return f"{self.source.file}:{self.source.line_of(self.keys)}"

    def problem(self, message: str, inner: KeyPath = ()) -> Problem:
        return self.source.problem((*self.keys, *inner), message)


@frozen
class Edit:
    """What a patch did at `path` within an entry. `advice` is for when a key that it made may be a slip."""

    verb: str
    path: KeyPath
    value: Any
    place: Location
    advice: str = ""


@dataclass(slots=True)
class WrittenEntry:
    """An entry's table with the patches made to it so far. `table` is None if its file cannot be read."""

    place: Location
    table: Any
    edits: list[Edit] = field(default_factory=list)

    def problem(self, path: KeyPath, message: str) -> Problem:
        """Return a problem at a path that begins with the entry's keys, placed at the patch that wrote it if any."""
        inner = path[len(self.place.keys) :]
        if edit := self._writer_of(inner):
            rest = inner[len(edit.path) :]
            return edit.place.problem(message + edit.advice * (not rest), rest)
        for edit in reversed(self.edits):
            if edit.path[: len(inner)] == inner:
                return edit.place.problem(tr("after this patch, {}: {}", dotted(path), message))
        return self.place.source.problem(path, message)

    def file_of(self, path: KeyPath) -> Path:
        return (self._writer_of(path[len(self.place.keys) :]) or self).place.source.file

    def _writer_of(self, inner: KeyPath) -> Edit | None:
        return next((edit for edit in reversed(self.edits) if inner[: len(edit.path)] == edit.path), None)


Written = dict[str, dict[str, WrittenEntry]]
"""All entries, by collection and id."""
