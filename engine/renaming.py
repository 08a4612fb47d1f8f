"""Brings the content ids in a loaded game up to date, by what the packs say they have `renamed`."""

import dataclasses
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, Union

from engine.components import field_types
from engine.errors import LoadError
from engine.packs.content import Content, Ref
from engine.store import Key, Store

Renamed = Mapping[str, Mapping[str, str]]
"""By collection, the id that each old one has now."""
Rename = Callable[[str, str], str]
Renamer = Callable[[Any, Rename], Any]
MAY_BE_GONE = ("passages",)
"""A scene ends at a passage that the book no longer has."""


def rename_ids(store: Store, content: Content, renamed: Renamed) -> None:
    """In fields that are marked with `Ref`, and in keys of the form `collection:id`. Raises `LoadError`."""

    def rename(collection: str, entry: str) -> str:
        entry = renamed.get(collection, {}).get(entry, entry)
        if entry not in content.checked.get(collection, ()) and collection not in MAY_BE_GONE:
            raise LoadError(f"it holds {entry!r:.60}, which is not among the {collection} of the game or of any mod")
        return entry

    kind: Any
    for kind in store.layouts:
        if renamer := _renamer(kind):
            for entity, value in store.every(kind):
                if (new := renamer(value, rename)) != value:
                    store.restore(entity, [new])
    for collection, names in renamed.items():
        for old, new in names.items():
            for entity in store.having(Key(f"{collection}:{old}")):
                store.restore(entity, [Key(f"{collection}:{new}")])


def collections_in(hint: Any) -> Iterator[str]:
    """Those that a value of this type can refer to."""
    if isinstance(hint, Ref):
        yield hint.collection
    elif dataclasses.is_dataclass(hint) and isinstance(hint, type):
        for inner in field_types(hint).values():
            yield from collections_in(inner)
    else:
        for inner in typing.get_args(hint):
            yield from collections_in(inner)


@cache
def _renamer(hint: Any) -> Renamer | None:
    """None for a type that holds no id, as most do not."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if not any(collections_in(hint)):
        return None
    if origin is Annotated:
        ref = next((mark for mark in arguments if isinstance(mark, Ref)), None)
        return (lambda value, rename: rename(ref.collection, value)) if ref else _renamer(arguments[0])
    if origin in (Union, types.UnionType):
        inner = next(filter(None, map(_renamer, arguments)))
        return lambda value, rename: None if value is None else inner(value, rename)
    if origin is tuple and arguments[-1] is ...:
        each = _renamer(arguments[0]) or _unchanged
        return lambda value, rename: tuple(each(item, rename) for item in value)
    if origin is tuple:
        parts = [_renamer(argument) or _unchanged for argument in arguments]
        return lambda value, rename: tuple(part(item, rename) for part, item in zip(parts, value, strict=True))
    fields = {name: renamer for name, held in field_types(hint).items() if (renamer := _renamer(held))}

    def of_fields(value: Any, rename: Rename) -> Any:
        held = ((name, getattr(value, name), renamer) for name, renamer in fields.items())
        changes = {name: new for name, old, renamer in held if (new := renamer(old, rename)) != old}
        return dataclasses.replace(value, **changes) if changes else value

    return of_fields


def _unchanged(value: Any, _rename: Rename) -> Any:
    return value
