"""A JSON Schema of what the loader accepts, for editors. Ids and the rules between fields are left to the loader."""

import dataclasses
import inspect
import types
import typing
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Union

from engine.ecs.components import field_types
from engine.ecs.registry import Registry
from engine.packs.content import INLINE, WORDS, Behaviour, Ref, Scaled, Within, key_of
from engine.packs.gathering import PASSAGES
from engine.packs.manifest import Manifest
from engine.packs.patches import APPEND, CHANGE, REMOVE

Schema = dict[str, Any]
DIALECT = "http://json-schema.org/draft-07/schema#"
SIMPLE_TYPES = {int: "integer", float: "number", str: "string", bool: "boolean"}
LANGUAGE_KEY = "^[a-z]{2,3}(_[a-z]+)?$"


def manifest_schema() -> Schema:
    return {"$schema": DIALECT, **_Describer({}, {}, is_patch=False).table_of(Manifest)}


def content_schema(registry: Registry) -> Schema:
    """Of every TOML file in a pack but its manifest."""
    definitions: Schema = {}
    whole, patch = (_Describer(registry.behaviours, definitions, is_patch=is_patch) for is_patch in (False, True))
    definitions["Patch"] = patch.file_of(registry.collections)
    file = whole.file_of(registry.collections)
    removal = {"type": "object", "properties": {name: {"type": "object"} for name in sorted(registry.collections)}}
    file["properties"] |= {CHANGE: _named("Patch"), APPEND: _named("Patch"), REMOVE: removal}
    return {"$schema": DIALECT, **file, "definitions": dict(sorted(definitions.items()))}


class _Describer:
    """In a patch no key is required, and a list may be a table of its items by number."""

    def __init__(self, behaviours: Mapping[type, Mapping[str, type]], definitions: Schema, *, is_patch: bool) -> None:
        self._behaviours, self._definitions, self._is_patch = behaviours, definitions, is_patch

    def file_of(self, collections: Mapping[str, type]) -> Schema:
        kinds = {name: _map_of(self._describe(kind)) for name, kind in sorted(collections.items())}
        return {"type": "object", "properties": kinds, "additionalProperties": kinds[PASSAGES]}

    def table_of(self, cls: type) -> Schema:
        table: Schema = {"type": "object", "properties": {}, "additionalProperties": False}
        for field in dataclasses.fields(cls):
            hint, key = field_types(cls)[field.name], key_of(field.name)
            marks = getattr(hint, "__metadata__", ())
            if INLINE in marks and WORDS in marks:
                table["patternProperties"] = {"^[a-z]{2}(_[a-z]+)?$": {}}
            elif INLINE in marks:
                table["properties"] |= self._keys_of(typing.get_args(typing.get_args(hint)[0])[0])
            else:
                table["properties"][key] = self._describe(hint)
                if field.default is field.default_factory is dataclasses.MISSING and not self._is_patch:
                    table.setdefault("required", []).append(key)
        return table | _description(cls)

    def _describe(self, hint: Any) -> Schema:
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        if origin is Annotated:
            return self._marked(arguments[0], arguments[1:])
        if origin in (Union, types.UnionType):
            return _any_of([self._describe(option) for option in arguments if option is not type(None)])
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin is tuple:
            return self._list_of(arguments)
        if origin is dict:
            keys = self._describe(arguments[0])
            return _map_of(self._describe(arguments[1])) | ({"propertyNames": keys} if "enum" in keys else {})
        if isinstance(hint, type) and (dataclasses.is_dataclass(hint) or Behaviour in hint.__bases__):
            return self._defined(hint)
        return {"type": SIMPLE_TYPES[hint]} if hint in SIMPLE_TYPES else {}

    def _marked(self, hint: Any, marks: tuple[object, ...]) -> Schema:
        if WORDS in marks:
            self._definitions["Words"] = {
                **_map_of({"type": "string"}),
                "description": "Words by language. A name may add forms, such as ru_acc.",
                "properties": {"en": {"type": "string"}, "ru": {"type": "string"}},
                "propertyNames": {"pattern": LANGUAGE_KEY},
            }
            return _named("Words")
        schema = self._describe(hint)
        for mark in marks:
            match mark:
                case Scaled(parts):
                    schema |= {"type": "number", "multipleOf": 1 / parts}
                case Within(low, high):
                    schema |= {"minimum": low, "maximum": high}
                case Ref(collection):
                    schema |= {"description": f"The id of one of the {collection}."}
        return schema

    def _list_of(self, hints: tuple[Any, ...]) -> Schema:
        item = self._describe(hints[0])
        listed: Schema = {"type": "array", "items": item}
        if hints[-1] is not ...:
            listed |= {"items": [*map(self._describe, hints)], "minItems": len(hints), "maxItems": len(hints)}
        is_family = isinstance(hints[0], type) and Behaviour in hints[0].__bases__
        numbered = {"type": "object", "propertyNames": {"pattern": "^[0-9]+$"}}
        return _any_of([*[item] * is_family, listed, *[numbered] * self._is_patch])

    def _defined(self, cls: type) -> Schema:
        # Two features may each have a class of one name, so the name of its folder goes with it.
        name = ".".join([*cls.__module__.split(".")[-2:-1], cls.__name__]) + "Patch" * self._is_patch
        if name not in self._definitions:
            self._definitions[name] = {}  # A verb may hold verbs.
            if dataclasses.is_dataclass(cls):
                self._definitions[name] = self.table_of(cls)
            else:
                keys = self._keys_of(cls, is_definition=True)
                self._definitions[name] = {"type": "object", "properties": keys, "additionalProperties": False}
        return _named(name)

    def _keys_of(self, family: type, *, is_definition: bool = False) -> Schema:
        """Every member's keys, side by side. Elsewhere than in the family's definition they refer to that."""
        fields: dict[str, list[Any]] = {}
        for member in self._behaviours.get(family, {}).values():
            for name, hint in field_types(member).items():
                fields.setdefault(key_of(name), []).append(hint)
        if not is_definition:
            return {key: {"$ref": f"{self._defined(family)['$ref']}/properties/{key}"} for key in fields}
        members = self._behaviours.get(family, {})
        return {
            key: _explained(_any_of([self._describe(hint) for hint in hints]), members.get(key))
            for key, hints in fields.items()
        }


def _named(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _map_of(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def _any_of(options: list[Schema]) -> Schema:
    distinct = [option for number, option in enumerate(options) if option not in options[:number]]
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def _explained(schema: Schema, cls: type | None) -> Schema:
    return schema | _description(cls) if cls else schema


def _description(cls: type) -> Schema:
    """A dataclass without a docstring is given its signature as one."""
    written = inspect.cleandoc(cls.__doc__ or "")
    return {"description": written} if written and not written.startswith(f"{cls.__name__}(") else {}
