"""One description of a content field's type, which validation, the JSON Schema, `dump` and the printed book read."""

import dataclasses
import types
import typing
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal, Union

from engine.ecs.components import field_types
from engine.packs.content import INLINE, PICTURE, RISING, WORDS, Behaviour, Ref, Scaled, Within, key_of
from engine.texts.catalogue import Catalogue
from engine.values.frozen import frozen


@frozen
class ContentType:
    """A type hint, taken apart. `X | None` is described as `X`, since TOML has no null.

    | `kind` | The hint | Described by |
    |---|---|---|
    | plain | `int`, `str`, `bool`, `float`, `Any` | `cls` |
    | words | `Words` | |
    | literal | `Literal["a", "b"]` | `values` |
    | union | `A | B` | `parts` |
    | list | `tuple[A, ...]` | one of `parts` |
    | tuple | `tuple[A, B]` | `parts` |
    | map | `dict[A, B]` | two `parts` |
    | table | a dataclass | `fields_of(cls)` |
    | family | `tuple[Verb, ...]`, or any other `Behaviour` | `cls` |

    `shapes` are the Python types of the TOML values that it may be written as. The rest come from `Annotated` marks.
    """

    kind: Literal["plain", "words", "literal", "union", "list", "tuple", "map", "table", "family"]
    shapes: tuple[type, ...]
    cls: Any = None
    parts: tuple["ContentType", ...] = ()
    values: tuple[object, ...] = ()
    ref: str | None = None
    also: tuple[str, ...] = ()
    scale: int = 1
    limits: tuple[Within, ...] = ()
    is_inline: bool = False
    is_picture: bool = False
    is_rising: bool = False

    def option_for(self, value: object) -> "ContentType":
        """Return the member of a union that a written or loaded value belongs to. Any other type returns itself."""
        if self.kind != "union":
            return self
        shape = list if isinstance(value, tuple) else type(value)
        return next((part for part in self.parts if shape in part.shapes), self.parts[0])

    def item_types(self, count: int) -> tuple["ContentType", ...]:
        """Return the type of each item of a list, tuple or family that holds `count` of them."""
        return self.parts if self.kind == "tuple" else self.parts * count


@frozen
class Field:
    """A field of a content dataclass. `key` is how TOML spells its `name`."""

    name: str
    key: str
    type: ContentType
    is_required: bool


def content_type(hint: Any) -> ContentType:
    """Describe a type hint.

    >>> described = content_type(Annotated[int, Scaled(2)] | None)
    >>> described.kind, described.scale, described.shapes
    ('plain', 2, (<class 'int'>, <class 'float'>))
    """
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        return _with_marks(content_type(arguments[0]), arguments[1:])
    if origin is Literal:
        return ContentType("literal", tuple(map(type, arguments)), values=arguments)
    parts = tuple(content_type(one) for one in arguments if one not in (..., type(None)))
    if origin in (Union, types.UnionType):
        shapes = tuple(shape for part in parts for shape in part.shapes)
        return ContentType("union", shapes, parts=parts) if parts[1:] else parts[0]
    if origin is tuple and Behaviour in getattr(arguments[0], "__bases__", ()):
        return ContentType("family", (dict, list), arguments[0], parts)
    if origin is tuple:
        return ContentType("list" if arguments[-1] is ... else "tuple", (list,), parts=parts)
    if origin is dict:
        return ContentType("map", (dict,), parts=parts)
    if dataclasses.is_dataclass(hint):
        return ContentType("table", (dict,), hint)
    return ContentType("plain", (hint,), hint)


def _with_marks(plain: ContentType, marks: tuple[object, ...]) -> ContentType:
    marked = ContentType("words", (dict,)) if WORDS in marks else plain
    for mark in marks:
        match mark:
            case Ref(collection, also):
                marked = replace(marked, ref=collection, also=also)
            case Scaled(parts):
                marked = replace(marked, scale=parts, shapes=(int, float))
            case Within():
                marked = replace(marked, limits=(*marked.limits, mark))
    return replace(marked, is_inline=INLINE in marks, is_picture=PICTURE in marks, is_rising=RISING in marks)


@cache
def _fields_of(cls: type) -> tuple[Field, ...]:
    hints, missing = field_types(cls), dataclasses.MISSING
    return tuple(
        Field(one.name, key_of(one.name), content_type(hints[one.name]), one.default is one.default_factory is missing)
        for one in dataclasses.fields(cls)
    )


fields_of: Callable[[type], tuple[Field, ...]] = _fields_of
"""Describe the fields of a content dataclass, in order."""


def values_in(table: object, stop_at: type | tuple[()] = ()) -> Iterator[tuple[Any, ContentType]]:
    """Yield every value inside a loaded dataclass, with its type, in the order written.

    The keys of maps count as values, and `None` does not. A dataclass of the type `stop_at` is yielded but not opened.
    """
    waiting = _field_values(table)[::-1]
    while waiting:
        value, described = waiting.pop()
        yield value, (described := described.option_for(value))
        if isinstance(value, tuple):
            waiting += reversed([*zip(value, described.item_types(len(value)), strict=False)])
        elif isinstance(value, dict):
            waiting += reversed([pair for item in value.items() for pair in zip(item, described.parts, strict=False)])
        elif dataclasses.is_dataclass(value) and not isinstance(value, stop_at):
            waiting += reversed(_field_values(value))


def _field_values(table: object) -> list[tuple[Any, ContentType]]:
    return [(value, one.type) for one in fields_of(type(table)) if (value := getattr(table, one.name)) is not None]


def as_written(value: Any, described: ContentType, catalogue: Catalogue) -> Any:
    """Turn loaded content back into plain values, in its written units and languages and with every default filled in.

    A table of behaviours becomes a list, with a table for each.
    """
    described = described.option_for(value)
    if value is None:
        return None
    if dataclasses.is_dataclass(value):
        return {one.key: as_written(getattr(value, one.name), one.type, catalogue) for one in fields_of(type(value))}
    if described.kind == "words":
        return {language: catalogue.unfilled(value, language) for language in catalogue.languages}
    if described.kind == "map":
        return {key: as_written(item, described.parts[1], catalogue) for key, item in value.items()}
    if isinstance(value, tuple):
        return [as_written(*pair, catalogue) for pair in zip(value, described.item_types(len(value)), strict=True)]
    if described.scale > 1:
        return value / described.scale if value % described.scale else value // described.scale
    return value
