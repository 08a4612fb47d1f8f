"""Entities with stable ids in an esper world, and the journal that every write goes through."""

import itertools
import weakref
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, TypeVar

import esper

from engine.components import Entity, Layout, component
from engine.errors import RuleError
from engine.steps import Step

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


Write = tuple[Entity, type, object | None, object | None]
"""An entity, a kind of component, and its old and new values."""
Place = tuple[object, object]
"""One of the store's tables, and a key in it."""
# The tables are one for each kind of component, one of the `Step` of each entity that is one, and these:
_BY_VALUE, _BY_KEY = "entities by indexed component", "entity by key"
_IN_USE, _UNWATCHED = "the kinds that some entity has", "always empty"


@dataclass(slots=True)
class Reads:
    """What was found in each place that was read, or only whether anything was, and the kept answers that were used."""

    values: dict[Place, object] = field(default_factory=dict)
    presence: dict[Place, bool] = field(default_factory=dict)
    answers: dict[Any, None] = field(default_factory=dict)


class Store:
    """The components of one game. The root entity holds those of which there is only one."""

    def __init__(self, layouts: Mapping[type, Layout]) -> None:
        self.layouts = layouts
        self.writes = 0
        """How many there have been, undoing included."""
        self.answers: dict[object, Any] = {}
        """Kept by `derived`."""
        self.reads: Reads | None = None
        """Those of the function that is being watched."""
        self._name = f"game-{next(_world_numbers)}"
        self._handles: dict[Entity, int] = {}
        # Reading by id is most of what rules do, and through esper it would need its world switched in first.
        self._tables: defaultdict[object, dict[Any, Any]] = defaultdict(dict)
        self._referrers: dict[Entity, set[tuple[Entity, type]]] = {}
        self._journal: list[Write] | None = None
        self._is_wary = False
        self._release = weakref.finalize(self, _delete_world, self._name)
        self.restore(ROOT, [Spawned(ROOT)])

    def close(self) -> None:
        self._release()
        self._tables.clear()
        self.answers.clear()

    def exists(self, entity: Entity) -> bool:
        return self.has(entity, Identity)

    def find(self, entity: Entity | None, kind: type[T]) -> T | None:
        """Its component of this kind, or None."""
        value: T | None = self._tables[kind].get(entity)
        if self.reads is not None:
            self.reads.values[kind, entity] = value
        return value

    def get(self, entity: Entity, kind: type[T]) -> T:
        """Its component of this kind, which it must have."""
        value: T | None = self._tables[kind].get(entity)
        if self.reads is not None:
            self.reads.values[kind, entity] = value
        if value is None:
            raise RuleError(f"entity {entity} has no {kind.__name__}" if self._release.alive else "this game is closed")
        return value

    def has(self, entity: Entity | None, kind: type) -> bool:
        if self.reads is not None:
            self.reads.presence[kind, entity] = entity in self._tables[kind]
        return entity in self._tables[kind]

    def the(self, kind: type[T]) -> T:
        """The root's component of this kind."""
        value: T | None = self._tables[kind].get(ROOT)
        return self.get(ROOT, kind) if value is None or self.reads is not None else value

    def components(self, entity: Entity) -> list[Any]:
        self._read_widely()
        values: tuple[Any, ...] = esper.components_for_entity(self._handles[entity])
        return [value for value in values if type(value) is not Identity]

    def entities(self) -> list[Entity]:
        self._read_widely()
        return sorted(self._handles)

    def every(self, kind: type[T]) -> list[tuple[Entity, T]]:
        """In id order. Any write drops esper's query caches, so keep this for rare components."""
        self._read_widely()
        pairs: list[tuple[int, T]] = esper.get_component(kind)
        found = [(esper.component_for_entity(handle, Identity).id, value) for handle, value in pairs]
        return [(Entity(entity), value) for entity, value in sorted(found, key=lambda pair: pair[0])]

    def having(self, value: object) -> list[Entity]:
        """The entities whose indexed component equals this one, in id order."""
        return list(self._look_up(_BY_VALUE, value) or ())

    def keyed(self, key: str) -> Entity | None:
        entity: Entity | None = self._look_up(_BY_KEY, key)
        return entity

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
            if (kind := type(value)) not in self.layouts:
                raise RuleError(f"{kind.__name__} is not a registered component")
            if self._is_wary:
                self._vet(value)
            self._write(entity, kind, value)

    def remove(self, entity: Entity, *kinds: type) -> None:
        for kind in kinds:
            if self.has(entity, kind):
                self._write(entity, kind, None)

    def despawn(self, entity: Entity) -> None:
        """Remove the entity, and clear every reference to it."""
        if referrers := self._referrers.get(entity):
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
        self._write_unjournalled([(entity, kind, old) for entity, kind, old, _ in reversed(journal)])

    def restore(self, entity: Entity, components: list[object]) -> None:
        """Bring back a saved entity under its own id."""
        self._write_unjournalled([(entity, type(value), value) for value in (Identity(entity), *components)])

    def watch(self, function: Callable[[], T]) -> tuple[T, Reads]:
        """What a function gives, and what it read to do so. It cannot write."""
        outer = self.reads, self._journal
        self.reads, self._journal = (reads := Reads()), None
        try:
            return function(), reads
        finally:
            self.reads, self._journal = outer

    def places_of(self, places: Collection[Place]) -> tuple[list[dict[Any, Any]], list[object]]:
        """Their tables themselves, and their keys."""
        return list(map(self._tables.__getitem__, map(itemgetter(0), places))), list(map(itemgetter(1), places))

    def _vet(self, value: object) -> None:
        """A wary store asks this before it sets a component."""

    def _look_up(self, table: str, key: object) -> Any:
        found = self._tables[table].get(key)
        if self.reads is not None:
            self.reads.values[table, key] = found
        return found

    def _any_has(self, kind: type) -> bool:
        if self.reads is not None:
            self.reads.presence[_IN_USE, kind] = kind in self._tables[_IN_USE]
        return kind in self._tables[_IN_USE]

    def _read_widely(self) -> None:
        """What esper is asked cannot be watched, so it is noted as a read that does not outlast any write."""
        if esper.current_world != self._name:
            self._activate()
        if self.reads is not None:
            self.reads.values[_UNWATCHED, None] = True

    def _write_unjournalled(self, writes: list[tuple[Entity, type, object | None]]) -> None:
        journal, self._journal = self._journal, []
        try:
            for write in writes:
                self._write(*write)
        finally:
            self._journal = journal

    def _write(self, entity: Entity, kind: type, new: object | None) -> None:
        if self._journal is None:
            raise RuleError("the world can be changed only by a command, not while looking at it")
        if esper.current_world != self._name:
            self._activate()
        table, layout = self._tables[kind], self.layouts[kind]
        old = table.get(entity)
        if layout.label.indexed:
            self._index_value(entity, old, new)
        if layout.references and (old is None or new is None or layout.references(old) != layout.references(new)):
            self._index_references((entity, kind), old, new)
        self._journal.append((entity, kind, old, new))
        self.writes += 1
        if new is None:
            del table[entity]
            if not table:
                del self._tables[_IN_USE][kind]
            if isinstance(old, Step):
                self._tables[Step].pop(entity, None)
            if kind is Identity:
                esper.delete_entity(self._handles.pop(entity), immediate=True)
            else:
                esper.remove_component(self._handles[entity], kind)
        else:
            if not table:
                self._tables[_IN_USE][kind] = True
            table[entity] = new
            if isinstance(new, Step):
                self._tables[Step][entity] = new
            if kind is Identity and old is None:
                self._handles[entity] = esper.create_entity(new)
            else:
                esper.add_component(self._handles[entity], new)

    def _index_value(self, entity: Entity, old: object | None, new: object | None) -> None:
        if new is not None:
            self._file(new, sorted({entity, *self.having(new)}))
        if old is not None and old != new:
            self._file(old, [other for other in self.having(old) if other != entity])

    def _file(self, value: object, entities: list[Entity]) -> None:
        if entities:
            self._tables[_BY_VALUE][value] = tuple(entities)
        else:
            del self._tables[_BY_VALUE][value]
        if isinstance(value, Key) and entities:
            self._tables[_BY_KEY][value.key] = entities[0]
        elif isinstance(value, Key):
            del self._tables[_BY_KEY][value.key]

    def _index_references(self, holder: tuple[Entity, type], old: object | None, new: object | None) -> None:
        targets = self.layouts[holder[1]].targets
        before, after = set(() if old is None else targets(old)), set(() if new is None else targets(new))
        for target in after - before:
            self._referrers.setdefault(target, set()).add(holder)
        for target in before - after:
            self._referrers[target].discard(holder)
            if not self._referrers[target]:
                del self._referrers[target]

    def _activate(self) -> None:
        if not self._release.alive:
            raise RuleError("this game is closed")
        esper.switch_world(self._name)


def _delete_world(name: str) -> None:
    if esper.current_world == name:
        esper.switch_world("default")
    if name in esper.list_worlds():
        esper.delete_world(name)
