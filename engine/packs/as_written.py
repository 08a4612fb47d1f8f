"""Loaded content as plain values again, in the units and the languages that it was written in."""

import dataclasses
import types
import typing
from typing import Annotated, Any, Union

from engine.ecs.components import field_types
from engine.packs.content import WORDS, Scaled, key_of
from engine.packs.schema import shapes_of
from engine.texts.catalogue import Catalogue


def as_written(value: Any, hint: Any, catalogue: Catalogue) -> Any:
    """With every default filled in. A table of behaviours becomes a list, with a table for each."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if value is None:
        return None
    if dataclasses.is_dataclass(value):
        hints = field_types(type(value))
        return {key_of(name): as_written(getattr(value, name), hints[name], catalogue) for name in hints}
    if origin is Annotated:
        if WORDS in arguments:
            return {language: catalogue.unfilled(value, language) for language in catalogue.languages}
        if parts := next((mark.parts for mark in arguments if isinstance(mark, Scaled)), None):
            return value / parts if value % parts else value // parts
        return as_written(value, arguments[0], catalogue)
    if origin in (Union, types.UnionType):
        shape = list if isinstance(value, tuple) else type(value)
        options = [option for option in arguments if option is not type(None)]
        return as_written(value, next((one for one in options if shape in shapes_of(one)), options[0]), catalogue)
    if origin is tuple:
        items = [arguments[0]] * len(value) if arguments[-1] is ... else arguments
        return [as_written(item, item_hint, catalogue) for item, item_hint in zip(value, items, strict=True)]
    if origin is dict:
        return {key: as_written(item, arguments[1], catalogue) for key, item in value.items()}
    return value
