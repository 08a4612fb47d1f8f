"""Loaded content as a graph: what each entry holds, and what it refers to."""

import dataclasses
import typing
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from engine.ecs.components import field_types
from engine.ecs.registry import Registry
from engine.packs.content import WORDS, Content, Ref

T = TypeVar("T")
Key = tuple[str, str]
"""A collection and an id."""
Finding = tuple[Key, tuple[str, ...], str]
"""An entry, the keys within it, and what is wrong there."""


@dataclass
class Node:
    parts: list[object] = field(default_factory=list)
    refers_to: list[Key] = field(default_factory=list)
    words: list[str] = field(default_factory=list)


class Book:
    def __init__(self, content: Content, registry: Registry) -> None:
        self.content = content
        self.nodes: dict[Key, Node] = {}
        for collection, kind in registry.collections.items():
            entries: dict[str, Any] = dict(content[kind])
            for name, entry in entries.items():
                _gather(entry, kind, self.nodes.setdefault((collection, name), Node()))

    def keys(self, *collections: str) -> list[Key]:
        return [key for key in self.nodes if key[0] in collections]

    def passages_from(self, roots: Iterable[Key]) -> list[Key]:
        """The roots, and every passage that they lead to."""
        found = dict.fromkeys(roots)
        for key in (queue := list(found)):
            fresh = [
                other
                for other in dict.fromkeys(self.nodes[key].refers_to)
                if other[0] == "passages" and other in self.nodes and other not in found
            ]
            found |= dict.fromkeys(fresh)
            queue += fresh
        return queue

    def parts(self, keys: Iterable[Key], kind: type[T]) -> Iterator[tuple[Key, T]]:
        return ((key, part) for key in keys for part in self.nodes[key].parts if isinstance(part, kind))


def _gather(value: Any, hint: Any, node: Node) -> None:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if dataclasses.is_dataclass(value):
        node.parts.append(value)
        for name, field_hint in field_types(type(value)).items():
            _gather(getattr(value, name), field_hint, node)
    elif origin is Annotated:
        if isinstance(value, str):
            node.refers_to += [(mark.collection, value) for mark in arguments if isinstance(mark, Ref)]
            node.words += [value] * (WORDS in arguments)
        else:
            _gather(value, arguments[0], node)
    elif origin is tuple:
        for item in value if isinstance(value, tuple) else ():
            _gather(item, arguments[0], node)
    elif origin is dict:
        for key, item in value.items() if isinstance(value, dict) else ():
            _gather(key, arguments[0], node)
            _gather(item, arguments[1], node)
    elif origin is not typing.Literal and value is not None:
        for option in arguments:
            _gather(value, option, node)
