"""Validates written tables against the dataclasses that describe them, reporting every mistake in one pass.

msgspec builds the dataclasses afterwards. It cannot do this part: it stops at the first mistake, and knows no lines.
"""

import math
import re
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from engine.errors import Problem
from engine.packs.content import BEHAVIOUR_KEY, Behaviours
from engine.packs.content_types import ContentType, fields_of
from engine.packs.files import pictures
from engine.packs.files.limits import Problems
from engine.packs.files.toml_files import KeyPath
from engine.packs.suggestions import advice, advice_on_entries, suggestion
from engine.texts.catalogue import fault_in
from engine.texts.messages import tr

SHAPE_NAMES = {
    int: "a whole number",
    float: "a half",
    str: "text in quotes",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}
EXAMPLES = {int: "3", str: '"this"', bool: "true", list: "[…, …]", dict: "{ key = … }"}
LARGEST_NUMBER = 10**9


class EntryOrigin(Protocol):
    """Where the values being checked were written."""

    def problem(self, path: KeyPath, message: str) -> Problem: ...

    def file_of(self, path: KeyPath) -> Path: ...


class Validator:
    """Turns one entry's tables into checked plain values. Words go into `wording` and leave their id behind.

    `ids` are those of each collection, and `removed` says which patch took an id away.
    A dataclass may have a method `mistakes()` for what its field types cannot say; the loader calls that.
    """

    def __init__(
        self,
        source: EntryOrigin,
        ids: Mapping[str, Collection[str]],
        behaviours: Behaviours,
        wording: dict[str, dict[str, str]],
        removed: Mapping[tuple[str, str], str] | None = None,
        picture_files: pictures.Pictures | None = None,
    ) -> None:
        self._source, self._ids, self._behaviours, self._wording = source, ids, behaviours, wording
        self.problems: list[Problem] = Problems()
        self.can_build = True
        """Whether the result can be built. An unknown key or a dangling id does not prevent that."""
        self._removed, self._pictures = removed or {}, picture_files or pictures.Pictures()

    def check(self, table: Any, cls: type, path: KeyPath) -> Any:
        """Validate a table as the dataclass `cls`, and return its checked values. Mistakes go into `problems`."""
        return self._check(table, ContentType("table", (dict,), cls), path)

    def report(self, path: KeyPath, message: str) -> Any:
        """Record a mistake that prevents building. Returns None, which stands for the faulty value."""
        self.can_build = False
        self._note(path, message)

    def _note(self, path: KeyPath, message: str) -> None:
        self.problems.append(self._source.problem(path, message))

    def _check(self, written: Any, expected: ContentType, path: KeyPath) -> Any:
        if expected.kind == "words":
            return self._check_words(written, path)
        if expected.cls is Any:
            return written
        if type(written) not in expected.shapes:
            shapes = tr(" or ").join(dict.fromkeys(tr(SHAPE_NAMES[shape]) for shape in expected.shapes))
            return self.report(
                path, tr("expected {}, found {}{}", shapes, _short(written), _repair(written, expected.shapes))
            )
        if (value := self._check_by_kind(written, expected, path)) is None:
            return None
        if expected.is_rising and None not in value and value[0] > value[1]:
            self._note(path, tr("a range is written from low to high"))
        if expected.ref and value not in (known := self._ids.get(expected.ref, ())) and value not in expected.also:
            remover = self._removed.get((expected.ref, value))
            hint = tr(", as {}; patch this too", remover) if remover else advice_on_entries(value, known)
            self._note(path, tr("there is no {!r} among the {}{}", value, expected.ref, hint))
        for limits in expected.limits:
            if not limits.low <= written <= limits.high:
                self.report(path, tr("expected {} to {}, found {}", limits.low, limits.high, written))
        return value

    def _check_by_kind(self, value: Any, expected: ContentType, path: KeyPath) -> Any:
        match expected.kind:
            case "table":
                return self._check_table(value, expected.cls, path)
            case "family":
                tables = [(value, path)] if isinstance(value, dict) else [(t, (*path, i)) for i, t in enumerate(value)]
                return [member for table, at in tables for member in self._check_behaviours(table, expected.cls, at)]
            case "union":
                return self._check(value, expected.option_for(value), path)
            case "literal" if value not in expected.values:
                return self.report(path, tr("{} is not allowed here{}", _short(value), advice(value, expected.values)))
            case "list" | "tuple":
                if len(item_types := expected.item_types(len(value))) != len(value):
                    return self.report(path, tr("expected a list of {}, found {}", len(item_types), _short(value)))
                return [self._check(item, item_types[i], (*path, i)) for i, item in enumerate(value)]
            case "map":
                keys, items = expected.parts
                return {self._check(k, keys, (*path, k)): self._check(v, items, (*path, k)) for k, v in value.items()}
        if expected.cls is int:
            return self._check_number(value, expected.scale, path)
        return self._check_picture(value, path) if expected.is_picture else value

    def _check_number(self, written: float, scale: int, path: KeyPath) -> Any:
        value = written * scale
        if isinstance(value, float) and (not math.isfinite(value) or value % 1):
            return self.report(path, tr("expected a multiple of {}, found {}", 1 / scale, written))
        return int(value) if abs(value) <= LARGEST_NUMBER else self.report(path, tr("{} is too large", _short(written)))

    def _check_picture(self, value: str, path: KeyPath) -> Any:
        if value.startswith(pictures.EMBEDDED):
            return self.report(path, tr("a picture is not written out here; save it as a PNG file, and give its name"))
        if not pictures.names_a_picture(value):
            return value
        try:
            return self._pictures.embedded(self._source.file_of(path).parent, value)
        except ValueError as error:
            return self.report(path, str(error))

    def _check_words(self, value: Any, path: KeyPath) -> Any:
        if not value or not isinstance(value, dict) or not all(isinstance(words, str) for words in value.values()):
            return self.report(path, tr('expected words by language, such as {{ en = "…" }}, found {}', _short(value)))
        text_id = ".".join(map(str, path))
        for key, words in value.items():
            language, _, form = key.partition("_")
            if language not in self._wording:
                self.report((*path, key), tr("unknown language{}", suggestion(language, self._wording)))
                continue
            full_id = f"{text_id}#{form}" if form else text_id
            if fault := fault_in(full_id, words):
                self.report((*path, key), fault)
            self._wording[language][full_id] = words
        return text_id

    def _check_behaviours(self, table: Any, family: type, path: KeyPath) -> list[dict[str, Any]]:
        if not isinstance(table, dict):
            self.report(path, tr("expected a table, found {}", _short(table)))
            return []
        known: Mapping[str, Any] = self._behaviours.get(family, {})
        members, used = [], set[str]()
        for key in sorted((key for key in table if key in known), key=lambda key: known[key].order):
            own = {name: table[name] for name in _keys_of(known[key]) if name in table}
            used.update(own)
            members.append({BEHAVIOUR_KEY: key, **self._check_table(own, known[key], path)})
        for key in table:
            if key not in used:
                owners = [name for name, member in known.items() if key in _keys_of(member)]
                hint = tr("; it goes with {}", tr(" or ").join(owners)) if owners else advice(key, known)
                self._note((*path, key), tr("unknown key{}", hint))
        return members

    def _check_table(self, table: dict[str, Any], cls: type, path: KeyPath) -> dict[str, Any]:
        left, checked = dict(table), {}
        for field in fields_of(cls):
            if field.type.is_inline:
                own = [key for key in left if field.type.kind != "words" or key.partition("_")[0] in self._wording]
                checked[field.name] = self._check({key: left.pop(key) for key in own}, field.type, path)
            elif field.key in left:
                checked[field.name] = self._check(left.pop(field.key), field.type, (*path, field.key))
            elif field.is_required:
                self.report(path, tr("{} is missing", field.key))
        for key in left:
            self._note((*path, key), tr("unknown key{}", advice(key, _keys_of(cls))))
        return checked


@cache
def _keys_of(cls: type) -> list[str]:
    return [field.key for field in fields_of(cls)]


def _repair(value: object, shapes: tuple[type, ...]) -> str:
    """Say how to write a value that has the wrong shape."""
    if isinstance(value, str) and int in shapes and re.fullmatch(r"-?[0-9]+([.,]5)?", value):
        return tr("; write {} without quotes", value.replace(",", "."))
    if isinstance(value, int | float) and str in shapes:
        return tr('; write "{}"', value)
    return tr("; write it like {}", EXAMPLES[shapes[0]]) if shapes and shapes[0] in EXAMPLES else ""


def _short(value: object) -> str:
    return repr(value)[:60]
