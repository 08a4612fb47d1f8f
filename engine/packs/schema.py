"""Checks written tables against the dataclasses that describe them, reporting every mistake in one pass."""

import dataclasses
import math
import re
import types
import typing
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Protocol, Union

from engine.ecs.components import field_types
from engine.errors import Problem
from engine.packs.content import BEHAVIOUR_KEY, INLINE, PICTURE, RISING, WORDS, Behaviour, Ref, Scaled, Within, key_of
from engine.packs.files import pictures
from engine.packs.files.limits import Problems
from engine.packs.files.toml_files import KeyPath
from engine.packs.suggestions import advice, suggestion
from engine.texts.catalogue import fault_in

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


class Checker:
    """Turns one file's tables into checked plain values. Words go into `wording` and leave their id behind.

    A dataclass may have a method `mistakes()` for what its field types cannot say; the loader calls that.
    """

    def __init__(
        self,
        source: EntryOrigin,
        ids: Mapping[str, Collection[str]],
        behaviours: Mapping[type, Mapping[str, type]],
        wording: dict[str, dict[str, str]],
        removed: Mapping[tuple[str, str], str] | None = None,
        shelf: pictures.Pictures | None = None,
    ) -> None:
        self._source, self._ids, self._behaviours, self._wording = source, ids, behaviours, wording
        self.problems: list[Problem] = Problems()
        self.is_whole = True
        """Whether the result can be built. An unknown key or a dangling id does not prevent that."""
        self._removed, self._pictures = removed or {}, shelf or pictures.Pictures()

    def check(self, value: Any, hint: Any, path: KeyPath) -> Any:
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if origin is Annotated:
            return self._check_marked(value, arguments[0], arguments[1:], path)
        if hint is Any:
            return value
        if type(value) not in shapes_of(hint):
            expected = " or ".join(dict.fromkeys(SHAPE_NAMES[shape] for shape in shapes_of(hint)))
            return self.report(path, f"expected {expected}, found {_short(value)}{_repair(value, shapes_of(hint))}")
        if origin in (Union, types.UnionType):
            return self.check(value, next(option for option in arguments if type(value) in shapes_of(option)), path)
        if origin is Literal and value not in arguments:
            return self.report(path, f"{_short(value)} is not allowed here{advice(value, arguments)}")
        if origin is tuple:
            return self._check_list(value, arguments, path)
        if origin is dict:
            return {
                self.check(key, arguments[0], (*path, key)): self.check(item, arguments[1], (*path, key))
                for key, item in value.items()
            }
        if isinstance(hint, type) and dataclasses.is_dataclass(hint):
            return self._check_table(value, hint, path)
        if hint is int and abs(value) > LARGEST_NUMBER:
            return self.report(path, f"{_short(value)} is too large")
        return value

    def report(self, path: KeyPath, message: str) -> Any:
        self.is_whole = False
        self._note(path, message)

    def _note(self, path: KeyPath, message: str) -> None:
        self.problems.append(self._source.problem(path, message))

    def _check_marked(self, value: Any, hint: Any, marks: tuple[object, ...], path: KeyPath) -> Any:
        if WORDS in marks:
            return self._check_words(value, path)
        if PICTURE in marks and isinstance(value, str) and value.startswith(pictures.EMBEDDED):
            return self.report(path, "a picture is not written out here; save it as a PNG file, and give its name")
        if PICTURE in marks and isinstance(value, str) and pictures.names_a_picture(value):
            try:
                return self._pictures.embedded(self._source.file_of(path).parent, value)
            except ValueError as error:
                return self.report(path, str(error))
        written = value
        parts = next((mark.parts for mark in marks if isinstance(mark, Scaled)), 1)
        if parts > 1 and type(value) in (int, float):
            if not math.isfinite(value * parts) or (value * parts) % 1:
                return self.report(path, f"expected a multiple of {1 / parts}, found {value}")
            value = int(value * parts)
        if (value := self.check(value, hint, path)) is None:
            return None
        if RISING in marks and None not in value and value[0] > value[1]:
            self._note(path, "a range is written from low to high")
        for mark in marks:
            if isinstance(mark, Ref) and value not in (known := self._ids.get(mark.collection, ())):
                remover = self._removed.get((mark.collection, value))
                hint = f", as {remover}; patch this too" if remover else advice(value, known)
                self._note(path, f"there is no {value!r} among the {mark.collection}{hint}")
            if isinstance(mark, Within) and not mark.low <= written <= mark.high:
                self.report(path, f"expected {mark.low} to {mark.high}, found {written}")
        return value

    def _check_words(self, value: Any, path: KeyPath) -> Any:
        if not value or not isinstance(value, dict) or not all(isinstance(words, str) for words in value.values()):
            return self.report(path, f'expected words by language, such as {{ en = "…" }}, found {_short(value)}')
        text_id = ".".join(map(str, path))
        for key, words in value.items():
            language, _, form = key.partition("_")
            if language not in self._wording:
                self.report((*path, key), f"unknown language{suggestion(language, self._wording)}")
                continue
            full_id = f"{text_id}#{form}" if form else text_id
            if fault := fault_in(full_id, words):
                self.report((*path, key), fault)
            self._wording[language][full_id] = words
        return text_id

    def _check_list(self, value: Any, arguments: tuple[Any, ...], path: KeyPath) -> Any:
        if _is_family(arguments[0]):
            tables = [(value, path)] if isinstance(value, dict) else [(t, (*path, i)) for i, t in enumerate(value)]
            return [member for table, at in tables for member in self._check_behaviours(table, arguments[0], at)]
        hints = [arguments[0]] * len(value) if arguments[-1] is ... else arguments
        if len(hints) != len(value):
            return self.report(path, f"expected a list of {len(hints)}, found {_short(value)}")
        return [self.check(item, hint, (*path, i)) for i, (item, hint) in enumerate(zip(value, hints, strict=True))]

    def _check_behaviours(self, table: Any, family: type, path: KeyPath) -> list[dict[str, Any]]:
        if not isinstance(table, dict):
            self.report(path, f"expected a table, found {_short(table)}")
            return []
        known: Mapping[str, Any] = self._behaviours.get(family, {})
        members, used = [], set[str]()
        for key in sorted((key for key in table if key in known), key=lambda key: known[key].order):
            own = {name: table[name] for name in map(key_of, field_types(known[key])) if name in table}
            used.update(own)
            members.append({BEHAVIOUR_KEY: key, **self._check_table(own, known[key], path)})
        for key in table:
            if key not in used:
                owners = [name for name, member in known.items() if key in map(key_of, field_types(member))]
                hint = f"; it goes with {' or '.join(owners)}" if owners else advice(key, known)
                self._note((*path, key), f"unknown key{hint}")
        return members

    def _check_table(self, table: dict[str, Any], cls: type, path: KeyPath) -> dict[str, Any]:
        hints, left, checked = field_types(cls), dict(table), {}
        for field in dataclasses.fields(cls):
            hint, key = hints[field.name], key_of(field.name)
            marks = getattr(hint, "__metadata__", ())
            if INLINE in marks:
                own = [key for key in left if WORDS not in marks or key.partition("_")[0] in self._wording]
                checked[field.name] = self.check({key: left.pop(key) for key in own}, hint, path)
            elif key in left:
                checked[field.name] = self.check(left.pop(key), hint, (*path, key))
            elif field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING:
                self.report(path, f"{key} is missing")
        for key in left:
            self._note((*path, key), f"unknown key{advice(key, map(key_of, hints))}")
        return checked


def _is_family(hint: object) -> bool:
    return isinstance(hint, type) and Behaviour in hint.__bases__


def shapes_of(hint: Any) -> list[type]:
    """The kinds of TOML value that a type may be written as."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        if any(isinstance(mark, Scaled) for mark in arguments):
            return [int, float]
        return [dict] if WORDS in arguments else shapes_of(arguments[0])
    if origin in (Union, types.UnionType):
        return [shape for option in arguments for shape in shapes_of(option)]
    if origin is Literal:
        return [type(value) for value in arguments]
    if origin is tuple:
        return [dict, list] if _is_family(arguments[0]) else [list]
    if origin is dict or dataclasses.is_dataclass(hint):
        return [dict]
    return [] if hint is type(None) else [hint]


def _repair(value: object, shapes: list[type]) -> str:
    """How to write it instead."""
    if isinstance(value, str) and int in shapes and re.fullmatch(r"-?[0-9]+([.,]5)?", value):
        return f"; write {value.replace(',', '.')} without quotes"
    if isinstance(value, int | float) and str in shapes:
        return f'; write "{value}"'
    return f"; write it like {EXAMPLES[shapes[0]]}" if shapes and shapes[0] in EXAMPLES else ""


def _short(value: object) -> str:
    return repr(value)[:60]
