"""Entities with stable ids in an esper world, and the journal that every write goes through."""

import itertools
import weakref
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import esper

from engine.components import Entity, Layout, component
from engine.errors import RuleError

T = TypeVar("T")
ROOT = Entity(1)
"""The entity that holds the components of which there is only one."""
_world_numbers = itertools.count()


@component("engine.Identity")
@dataclass(frozen=True, slots=True)
class Identity:
    """An entity exists while it has this. esper's own numbers cannot be chosen, so they are never shown or saved."""

    id: int


@component("engine.Spawned")
@dataclass(frozen=True, slots=True)
class Spawned:
    last_id: int


@component("engine.Key", indexed=True)
@dataclass(frozen=True, slots=True)
class Key:
    """A name that rules can find an entity by."""

    key: str


class Write(NamedTuple):
    entity: Entity
    kind: type
    old: object | None
    new: object | None


class Store:
    """The components of one game. The root entity holds those of which there is only one."""

    def __init__(self, layouts: Mapping[type, Layout]) -> None:
        self.layouts = layouts
        self._name = f"game-{next(_world_numbers)}"
        self._handles: dict[Entity, int] = {}
        # Reading by id is most of what rules do, and through esper it would need its world switched in first.
        self._by_kind: defaultdict[type, dict[Entity | None, Any]] = defaultdict(dict)
        self._by_value: dict[object, set[Entity]] = {}
        self._referrers: dict[Entity, set[tuple[Entity, type]]] = {}
        self._journal: list[Write] | None = None
        self._is_wary = False
        self._release = weakref.finalize(self, _delete_world, self._name)
        self._put(ROOT, Identity, None, Identity(ROOT))
        self._put(ROOT, Spawned, None, Spawned(ROOT))

    def close(self) -> None:
        self._release()
        self._by_kind.clear()

    def exists(self, entity: Entity) -> bool:
        return entity in self._handles

    def find(self, entity: Entity | None, kind: type[T]) -> T | None:
        """Its component of this kind, or None."""
        value: T | None = self._by_kind[kind].get(entity)
        return value

    def get(self, entity: Entity, kind: type[T]) -> T:
        """Its component of this kind, which it must have."""
        value: T | None = self._by_kind[kind].get(entity)
        if value is None:
            raise RuleError(f"entity {entity} has no {kind.__name__}" if self._release.alive else "this game is closed")
        return value

    def has(self, entity: Entity | None, kind: type) -> bool:
        return entity in self._by_kind[kind]

    def the(self, kind: type[T]) -> T:
        """The root's component of this kind."""
        value: T | None = self._by_kind[kind].get(ROOT)
        return self.get(ROOT, kind) if value is None else value

    def components(self, entity: Entity) -> list[Any]:
        self._activate()
        values: tuple[Any, ...] = esper.components_for_entity(self._handles[entity])
        return [value for value in values if type(value) is not Identity]

    def entities(self) -> list[Entity]:
        return sorted(self._handles)

    def every(self, kind: type[T]) -> list[tuple[Entity, T]]:
        """In id order. Any write drops esper's query caches, so keep this for rare components."""
        self._activate()
        pairs: list[tuple[int, T]] = esper.get_component(kind)
        found = [(esper.component_for_entity(handle, Identity).id, value) for handle, value in pairs]
        return [(Entity(entity), value) for entity, value in sorted(found, key=lambda pair: pair[0])]

    def having(self, value: object) -> list[Entity]:
        """The entities whose indexed component equals this one, in id order."""
        return sorted(self._by_value.get(value, ()))

    def keyed(self, key: str) -> Entity | None:
        return min(self._by_value.get(Key(key), ()), default=None)

    def spawn(self, *components: object) -> Entity:
        entity = Entity(self.the(Spawned).last_id + 1)
        self._write(ROOT, Spawned, Spawned(entity))
        self._write(entity, Identity, Identity(entity))
        self.set(entity, *components)
        return entity

    def ensure(self, key: str) -> Entity:
        """The entity with this key, made if need be."""
        return self.keyed(key) or self.spawn(Key(key))

    def set(self, entity: Entity, *components: object) -> None:
        """Add these components, or replace those of their kinds."""
        if entity not in self._handles:
            raise RuleError(f"entity {entity} does not exist")
        for value in components:
            if type(value) not in self.layouts:
                raise RuleError(f"{type(value).__name__} is not a registered component")
            if self._is_wary:
                self._vet(value)
            self._write(entity, type(value), value)

    def remove(self, entity: Entity, *kinds: type) -> None:
        for kind in kinds:
            if self.has(entity, kind):
                self._write(entity, kind, None)

    def despawn(self, entity: Entity) -> None:
        """Remove the entity, and clear every reference to it."""
        referrers = self._referrers.get(entity, ())
        for holder, kind in sorted(referrers, key=lambda pair: (pair[0], self.layouts[pair[1]].label.name)):
            self._write(holder, kind, self.layouts[kind].without(self.get(holder, kind), entity))
        for value in self.components(entity):
            self._write(entity, type(value), None)
        self._write(entity, Identity, None)

    @contextmanager
    def transaction(self) -> Iterator[list[Write]]:
        """Writes are allowed only in here, and any exception undoes them all. Gives the journal."""
        outer = self._journal
        journal = self._journal = []
        try:
            yield journal
        except BaseException:
            self.undo(journal)
            raise
        finally:
            self._journal = outer
        if outer is not None:
            outer.extend(journal)

    def undo(self, journal: list[Write]) -> None:
        for entity, kind, old, new in reversed(journal):
            self._put(entity, kind, new, old)

    def restore(self, entity: Entity, components: list[object]) -> None:
        """Bring back a saved entity under its own id."""
        for value in (Identity(entity), *components):
            self._put(entity, type(value), self.find(entity, type(value)), value)

    def _vet(self, value: object) -> None:
        """A wary store asks this before it sets a component."""

    def _write(self, entity: Entity, kind: type, new: object | None) -> None:
        if self._journal is None:
            raise RuleError("the world can be changed only by a command, not while looking at it")
        old: object | None = self.find(entity, kind)
        self._put(entity, kind, old, new)
        self._journal.append(Write(entity, kind, old, new))

    def _put(self, entity: Entity, kind: type, old: object | None, new: object | None) -> None:
        if esper.current_world != self._name:
            self._activate()
        layout = self.layouts[kind]
        if layout.label.indexed:
            _reindex(self._by_value, entity, [] if old is None else [old], [] if new is None else [new])
        if layout.refers:
            before, after = ([] if value is None else layout.targets(value) for value in (old, new))
            _reindex(self._referrers, (entity, kind), before, after)
        if new is None:
            del self._by_kind[kind][entity]
        else:
            self._by_kind[kind][entity] = new
        if kind is not Identity:
            if new is None:
                esper.remove_component(self._handles[entity], kind)
            else:
                esper.add_component(self._handles[entity], new)
        elif new is None:
            esper.delete_entity(self._handles.pop(entity), immediate=True)
        elif old is None:
            self._handles[entity] = esper.create_entity(new)

    def _activate(self) -> None:
        if not self._release.alive:
            raise RuleError("this game is closed")
        if esper.current_world != self._name:
            esper.switch_world(self._name)


def _reindex(index: dict[Any, set[T]], member: T, before: list[Any], after: list[Any]) -> None:
    if before == after:
        return
    added = [index.setdefault(key, set()) for key in after]
    for key in before:
        if key in index:
            index[key].discard(member)
    for members in added:
        members.add(member)
    for key in before:
        if not index.get(key, True):
            del index[key]


def _delete_world(name: str) -> None:
    if esper.current_world == name:
        esper.switch_world("default")
    if name in esper.list_worlds():
        esper.delete_world(name)
