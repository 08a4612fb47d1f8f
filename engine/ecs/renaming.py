"""Brings the content ids in a loaded game up to date, by what the packs say they have `renamed`."""

import dataclasses
import types
import typing
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Union

from engine.ecs.components import Entity, field_types
from engine.ecs.renamed_ids import TEXTS, Renamed, id_kinds_in
from engine.ecs.store import Key, Store
from engine.ecs.world import World
from engine.errors import LoadError, RuleError
from engine.packs.content import Content

Rename = Callable[[str, str], str]
Renamer = Callable[[Any, Rename], Any]


def rename_ids(world: World, content: Content, renamed: Renamed) -> None:
    """Rename ids in fields marked with `Ref`, in keys of the form `collection:id`, and wherever an `IdSystem` does.

    Raises `LoadError` for an id that is gone, with nothing named to stand for it.
    """
    for system in renamed.systems:
        try:
            system.rename(world, renamed)
        except RuleError as error:
            raise LoadError(f"it holds a game that cannot be played: {error}") from error
    kind: Any
    for kind in world.layouts:
        if renamer := _renamer(kind):
            for entity, value in world.every(kind):
                if (new := renamer(value, renamed.current)) != value:
                    world.restore(entity, [new])
    for collection in (name for name in renamed if name in content.checked):
        for old, new in renamed[collection].items():
            for entity in world.having(Key(f"{collection}:{old}")):
                change_key(world, entity, f"{collection}:{new}")


def with_current_ids(component: object, renamed: Renamed) -> object:
    """Return a component with the present ids in its fields. Raises `LoadError` for one that is gone."""
    kind: Any = type(component)
    return renamer(component, renamed.current) if (renamer := _renamer(kind)) else component


def change_key(store: Store, entity: Entity, key: str) -> None:
    """Give a loaded entity another key, unless that is taken: an id that is retired yields to its stand-in."""
    if not store.keyed(key):
        store.restore(entity, [Key(key)])


def collections_in(hint: Any) -> set[str]:
    """Return the collections that a value of this type can refer to."""
    return set(id_kinds_in(hint)) - {TEXTS}


@cache
def _renamer(hint: Any) -> Renamer | None:
    """Return a function that renames the ids in a value of this type, or None if it holds none, as most do not."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if not any(id_kinds_in(hint)):
        return None
    if origin is Annotated:
        kind = next((name for mark in arguments[1:] for name in id_kinds_in(mark)), None)
        return (lambda value, rename: rename(kind, value)) if kind else _renamer(arguments[0])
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
