"""The `@component` decorator, and the check that a component's fields can be stored."""

import dataclasses
import types
import typing
from collections.abc import Callable, Mapping
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, Literal, NewType, TypeVar, Union

import msgspec

from engine.errors import RegistrationError
from engine.grid.tiles import Grid
from engine.values.frozen import frozen

Entity = NewType("Entity", int)
"""An id that stays the same in saves and replays. A field of this type is cleared when its entity is despawned."""
Migration = Callable[[dict[str, Any]], dict[str, Any]]
"""Turns the stored fields of one version of a component into the next one's."""
T = TypeVar("T")


@frozen
class ComponentLabel:
    name: str
    version: int
    indexed: bool
    migrations: Mapping[int, Migration]


@frozen
class ComponentLayout:
    """A checked component class, and which of its fields point at entities."""

    label: ComponentLabel
    required: tuple[str, ...]
    optional: tuple[str, ...]
    lists: tuple[str, ...]
    references: Callable[[object], object] | None
    """Gives all three kinds of field at once, to tell quickly whether any has changed."""

    def targets(self, value: object) -> list[Entity]:
        found = [target for name in self.required + self.optional if (target := getattr(value, name)) is not None]
        for name in self.lists:
            found.extend(getattr(value, name))
        return found

    def without(self, value: Any, gone: Entity) -> object | None:
        """Return the value with `gone` cleared from it, or None if it means nothing without that entity."""
        if any(getattr(value, name) == gone for name in self.required):
            return None
        changes: dict[str, object] = {name: None for name in self.optional if getattr(value, name) == gone}
        changes |= {name: tuple(other for other in getattr(value, name) if other != gone) for name in self.lists}
        return typing.cast(object, dataclasses.replace(value, **changes))


def component(
    name: str, *, version: int = 1, indexed: bool = False, migrations: Mapping[int, Migration] | None = None
) -> Callable[[type[T]], type[T]]:
    """Declare a frozen dataclass to be a component, under a name that saves know it by.

    `migrations[n]` turns the stored fields of version n into those of n + 1.
    An `indexed` component can be looked up by value, with `world.having`.
    """

    def label(cls: type[T]) -> type[T]:
        cls.__component__ = ComponentLabel(name, version, indexed, migrations or {})  # type: ignore[attr-defined]
        return cls

    return label


@cache
def _field_types(cls: type) -> dict[str, Any]:
    hints = typing.get_type_hints(cls, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(cls)}


field_types: Callable[[type], dict[str, Any]] = _field_types


@cache
def layout_of(cls: type) -> ComponentLayout:
    label: ComponentLabel = vars(cls)["__component__"]
    if not _is_frozen(cls):
        raise RegistrationError(f"{label.name} must be a frozen dataclass")
    shapes: dict[object, list[str]] = {Entity: [], Entity | None: [], tuple[Entity, ...]: []}
    for name, hint in field_types(cls).items():
        if hint in shapes:
            shapes[hint].append(name)
        elif not _is_storable(hint):
            raise RegistrationError(
                f"{label.name}.{name} cannot be stored: {hint}. Use int, bool, str, Grid, or tuples and frozen "
                "dataclasses of those; refer to entities as Entity, Entity | None or tuple[Entity, ...]"
            )
    required, optional, lists = map(tuple, shapes.values())
    references = attrgetter(*names) if (names := required + optional + lists) else None
    return ComponentLayout(label, required, optional, lists, references)


def _is_frozen(cls: object) -> bool:
    return bool(getattr(getattr(cls, "__dataclass_params__", None), "frozen", False))


def _can_be_told_apart(union: Any) -> bool:
    """Return whether a union can be decoded. Two dataclasses, or two tuples, look alike once stored."""
    try:
        msgspec.msgpack.Decoder(union)
    except TypeError:
        return False
    return True


def _is_storable(hint: Any) -> bool:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        return _is_storable(arguments[0])
    if origin is Literal:
        return all(isinstance(value, int | str) for value in arguments)
    if origin in (Union, types.UnionType) and not _can_be_told_apart(hint):
        return False
    if origin in (tuple, Union, types.UnionType):
        return all(_is_storable(argument) for argument in arguments if argument is not ...)
    if _is_frozen(hint):
        return all(map(_is_storable, field_types(hint).values()))
    return hint in (int, bool, str, type(None), Grid)
