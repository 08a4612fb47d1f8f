"""An index of loaded content for tools: what each entry holds and refers to, with the flow graph of the passages."""

import dataclasses
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from engine.ecs.registry import Registry
from engine.packs.content import Content
from engine.packs.content_types import values_in
from engine.scenes.flow_graph import FlowGraph
from engine.scenes.verbs import PASSAGES, Condition, Flow, Passage, Verb
from engine.values.frozen import frozen

T = TypeVar("T")
Key = tuple[str, str]
"""A collection and an id."""


@frozen
class IndexedEntry:
    """The dataclasses in an entry, itself first; the entries that it names; and the ids of its texts."""

    parts: list[object]
    refers_to: list[Key]
    words: list[str]


class ContentIndex:
    """Every entry of every collection, by its key."""

    def __init__(self, content: Content, registry: Registry) -> None:
        self.content, self.graph = content, FlowGraph(content[Passage])
        kinds: dict[str, type[Any]] = registry.collections
        self.entries = {
            (collection, name): _indexed(entry)
            for collection in kinds
            for name, entry in content[kinds[collection]].items()
        }
        for name in self.graph.nodes:
            self.entries[PASSAGES, name].refers_to.extend((PASSAGES, other) for other in self.graph.named_by(name))

    def keys(self, *collections: str) -> list[Key]:
        return [key for key in self.entries if key[0] in collections]

    def with_passages(self, roots: Iterable[Key]) -> list[Key]:
        """Return the roots and every passage that they lead to, nearest first."""
        found = list(dict.fromkeys(roots))
        seen = set(found)
        for key in found:
            for other in self.entries[key].refers_to:
                if other[0] == PASSAGES and other in self.entries and other not in seen:
                    seen.add(other)
                    found.append(other)
        return found

    def parts(self, keys: Iterable[Key], kind: type[T]) -> Iterator[tuple[Key, T]]:
        """Yield each dataclass of a kind within these entries, with the key of its entry."""
        return ((key, part) for key in keys for part in self.entries[key].parts if isinstance(part, kind))

    def flows(self, keys: Iterable[Key]) -> Iterator[tuple[Key, Verb | Condition, Flow]]:
        """Yield each verb and condition within these entries, with the key of its entry and what it declares."""
        parts = self.parts(keys, object)
        return ((key, part, part.scene_flow()) for key, part in parts if isinstance(part, Verb | Condition))


def _indexed(entry: object) -> IndexedEntry:
    values = list(values_in(entry))
    return IndexedEntry(
        [entry, *(value for value, _ in values if dataclasses.is_dataclass(value))],
        [(described.ref, value) for value, described in values if described.ref and value not in described.also],
        [value for value, described in values if described.kind == "words"],
    )
