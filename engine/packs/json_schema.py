"""A JSON Schema of what the loader accepts, for editors. Ids and the rules between fields are left to the loader."""

import inspect
from collections.abc import Mapping
from typing import Any

from engine.ecs.registry import Registry
from engine.packs.content import Behaviour, Behaviours
from engine.packs.content_types import ContentType, fields_of
from engine.packs.manifest import Manifest
from engine.packs.patches import APPEND, CHANGE, REMOVE
from engine.scenes.verbs import PASSAGES

Schema = dict[str, Any]
DIALECT = "http://json-schema.org/draft-07/schema#"
SIMPLE_TYPES = {int: "integer", float: "number", str: "string", bool: "boolean"}
WORDS_SCHEMA = {
    "type": "object",
    "additionalProperties": {"type": "string"},
    "description": "Words by language. A name may add forms, such as ru_acc.",
    "properties": {"en": {"type": "string"}, "ru": {"type": "string"}},
    "propertyNames": {"pattern": "^[a-z]{2,3}(_[a-z]+)?$"},
}


def manifest_schema() -> Schema:
    return {"$schema": DIALECT, **_SchemaWriter({}, {}, is_patch=False).table_of(Manifest)}


def content_schema(registry: Registry) -> Schema:
    """Return the schema of every TOML file in a pack but its manifest."""
    definitions: Schema = {}
    whole, patch = (_SchemaWriter(registry.behaviours, definitions, is_patch=is_patch) for is_patch in (False, True))
    definitions["Patch"] = patch.file_of(registry.collections)
    file = whole.file_of(registry.collections)
    removal = {"type": "object", "properties": {name: {"type": "object"} for name in sorted(registry.collections)}}
    file["properties"] |= {CHANGE: _named("Patch"), APPEND: _named("Patch"), REMOVE: removal}
    return {"$schema": DIALECT, **file, "definitions": dict(sorted(definitions.items()))}


class _SchemaWriter:
    """Writes the schemas of content types. In a patch no key is required, and a list may be a table by number."""

    def __init__(self, behaviours: Behaviours, definitions: Schema, *, is_patch: bool) -> None:
        self._behaviours, self._definitions, self._is_patch = behaviours, definitions, is_patch

    def file_of(self, collections: Mapping[str, type]) -> Schema:
        kinds = {name: _map_of(self._defined(kind)) for name, kind in sorted(collections.items())}
        return {"type": "object", "properties": kinds, "additionalProperties": kinds[PASSAGES]}

    def table_of(self, cls: type) -> Schema:
        table: Schema = {"type": "object", "properties": {}, "additionalProperties": False}
        for field in fields_of(cls):
            if field.type.is_inline and field.type.kind == "words":
                table["patternProperties"] = {"^[a-z]{2}(_[a-z]+)?$": {}}
            elif field.type.is_inline:
                family = self._defined(field.type.cls)["$ref"]
                table["properties"] |= {
                    key: {"$ref": f"{family}/properties/{key}"} for key in self._keys(field.type.cls)
                }
            else:
                table["properties"][field.key] = self._describe(field.type)
                if field.is_required and not self._is_patch:
                    table.setdefault("required", []).append(field.key)
        return table | _description(cls)

    def _describe(self, described: ContentType) -> Schema:
        schema = self._by_kind(described)
        if described.scale > 1:
            schema |= {"type": "number", "multipleOf": 1 / described.scale}
        for limits in described.limits:
            schema |= {"minimum": limits.low, "maximum": limits.high}
        return schema | ({"description": f"The id of one of the {described.ref}."} if described.ref else {})

    def _by_kind(self, described: ContentType) -> Schema:
        parts = [self._describe(part) for part in described.parts]
        numbered = [{"type": "object", "propertyNames": {"pattern": "^[0-9]+$"}}] * self._is_patch
        match described.kind:
            case "words":
                self._definitions["Words"] = WORDS_SCHEMA
                return _named("Words")
            case "literal":
                return {"enum": list(described.values)}
            case "union":
                return _any_of(parts)
            case "list":
                return _any_of([{"type": "array", "items": parts[0]}, *numbered])
            case "tuple":
                size = {"minItems": len(parts), "maxItems": len(parts)}
                return _any_of([{"type": "array", "items": parts, **size}, *numbered])
            case "map":
                return _map_of(parts[1]) | ({"propertyNames": parts[0]} if "enum" in parts[0] else {})
            case "table":
                return self._defined(described.cls)
            case "family":
                table = self._defined(described.cls)
                return _any_of([table, {"type": "array", "items": table}, *numbered])
        return {"type": SIMPLE_TYPES[described.cls]} if described.cls in SIMPLE_TYPES else {}

    def _defined(self, cls: type) -> Schema:
        """Add a dataclass or a family to the definitions, and return a reference to it."""
        # Two features may each have a class of one name, so the name of its folder goes with it.
        name = ".".join([*cls.__module__.split(".")[-2:-1], cls.__name__]) + "Patch" * self._is_patch
        if name not in self._definitions:
            self._definitions[name] = {}  # A verb may hold verbs.
            self._definitions[name] = self._family_of(cls) if Behaviour in cls.__bases__ else self.table_of(cls)
        return _named(name)

    def _family_of(self, family: type) -> Schema:
        members = self._behaviours.get(family, {})
        keys = {
            key: _any_of([*map(self._describe, types)]) | (_description(members[key]) if key in members else {})
            for key, types in self._keys(family).items()
        }
        return {"type": "object", "properties": keys, "additionalProperties": False}

    def _keys(self, family: type) -> dict[str, list[ContentType]]:
        """Return the keys of all members of a family, each with its type in every member that has it."""
        keys: dict[str, list[ContentType]] = {}
        for member in self._behaviours.get(family, {}).values():
            for field in fields_of(member):
                keys.setdefault(field.key, []).append(field.type)
        return keys


def _named(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _map_of(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def _any_of(options: list[Schema]) -> Schema:
    distinct = [option for number, option in enumerate(options) if option not in options[:number]]
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def _description(cls: type) -> Schema:
    """Return a class's docstring as a description, unless it is only the signature that `dataclass` fills in."""
    written = inspect.cleandoc(cls.__doc__ or "")
    return {"description": written} if written and not written.startswith(f"{cls.__name__}(") else {}
