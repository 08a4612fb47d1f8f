"""A game's esper world, and what esper lacks: a journal of writes, indexes, id order, and a record of reads."""

import itertools
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from types import TracebackType
from typing import Any, TypeVar, overload

import esper

from engine.ecs import esper_calls
from engine.ecs.components import ComponentLayout, Entity, component
from engine.ecs.esper_calls import ORIGINAL
from engine.errors import RuleError
from engine.turns.agenda import Step
from engine.values.frozen import frozen

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
T = TypeVar("T")
ROOT = Entity(1)
"""The entity that holds the components of which there is only one."""
_world_numbers = itertools.count()


@component("engine.Identity")
@frozen
class Identity:
    """An entity's own id. Every entity has one, so that its coming and going are writes like any other."""

    id: int


@component("engine.Spawned")
@frozen
class Spawned:
    last_id: int


@component("engine.Key", indexed=True)
@frozen
class Key:
    """A name that rules can find an entity by."""

    key: str


Write = tuple[Entity, type, object | None, object | None]
"""An entity, a kind of component, and its old and new values."""
NO_COMPONENTS: dict[type, Any] = {}
_add_component, _remove_component = ORIGINAL["add_component"], ORIGINAL["remove_component"]


@dataclass(slots=True)
class Reads:
    """What a watched function read: components, who had any, entries of the indexes, and kept answers.

    One that `is_wide` has asked for all that there is of something, which any write may change.
    """

    values: dict[tuple[Entity | None, type], object] = field(default_factory=dict)
    presence: dict[tuple[Entity | None, type], bool] = field(default_factory=dict)
    lookups: dict[object, object] = field(default_factory=dict)
    kinds: dict[type, bool] = field(default_factory=dict)
    holders: dict[type, set[Entity] | None] = field(default_factory=dict)
    answers: dict[Any, None] = field(default_factory=dict)
    is_wide: bool = False


class Store:
    """The components of one game, held by esper under the game's own ids."""

    def __init__(self, layouts: Mapping[type, ComponentLayout]) -> None:
        self.layouts = layouts
        self.writes = 0
        """How many there have been, undoing included."""
        self.written_at: defaultdict[type | str, int] = defaultdict(int)
        """For each kind of component, the count of writes when one was last written; by its name, added or removed."""
        self.answers: dict[object, Any] = {}
        """Kept by `derived`."""
        self.reads: Reads | None = None
        """Those of the function that is being watched."""
        self.index: dict[object, Any] = {}
        """The entities that have an indexed component, by its value, and the entity of each key."""
        self._name = f"game-{next(_world_numbers)}"
        self._release = weakref.finalize(self, _delete_world, self._name)
        self.activate()
        # esper can neither choose an entity's number nor read a world that is not current, so its tables are held.
        self.by_entity: dict[Any, dict[type, Any]] = esper._entities
        self.by_kind: dict[type, set[Entity]] = esper._components
        self._referrers: dict[Entity, set[tuple[Entity, type]]] = {}
        self._journal: list[Write] | None = None
        self._depth = 0
        self._validates = False
        esper_calls.GAMES[self._name] = self
        self.restore(ROOT, [Spawned(ROOT)])

    @property
    def is_running(self) -> bool:
        """Whether its rules are at work, on a command or on a view."""
        return self._journal is not None or self.reads is not None or self._depth > 0

    def activate(self) -> None:
        """Make this esper's current world."""
        if esper.current_world != self._name:
            if not self._release.alive:
                raise RuleError("this game is closed")
            ORIGINAL["switch_world"](self._name)

    def close(self) -> None:
        self._release()
        for table in (self.by_entity, self.by_kind, self.index, self.answers):
            table.clear()

    def exists(self, entity: Entity) -> bool:
        return self.has(entity, Identity)

    def find(self, entity: Entity | None, kind: type[T]) -> T | None:
        """Return the entity's component of this kind, or None."""
        value: T | None = self.by_entity.get(entity, NO_COMPONENTS).get(kind)
        if self.reads is not None:
            self.reads.values[entity, kind] = value
        return value

    def get(self, entity: Entity, kind: type[T]) -> T:
        """Return the entity's component of this kind, which it must have."""
        try:
            value: T = self.by_entity[entity][kind]
        except KeyError:
            self.find(entity, kind)
            why = f"entity {entity} has no {kind.__name__}" if self._release.alive else "this game is closed"
            raise RuleError(why) from None
        if self.reads is not None:
            self.reads.values[entity, kind] = value
        return value

    def has(self, entity: Entity | None, kind: type) -> bool:
        """Return whether the entity has a component of this kind."""
        if self.reads is None:
            return kind in self.by_entity.get(entity, NO_COMPONENTS)
        is_there = self.reads.presence[entity, kind] = kind in self.by_entity.get(entity, NO_COMPONENTS)
        return is_there

    def the(self, kind: type[T]) -> T:
        """Return the root's component of this kind."""
        value: T | None = self.by_entity.get(ROOT, NO_COMPONENTS).get(kind)
        return self.get(ROOT, kind) if value is None or self.reads is not None else value

    def components(self, entity: Entity) -> list[Any]:
        """Return all of the entity's components, in the order of their names."""
        self._read_widely()
        held = self.by_entity[entity]
        kinds = sorted((kind for kind in held if kind is not Identity), key=lambda kind: self.layouts[kind].label.name)
        return [held[kind] for kind in kinds]

    def entities(self) -> list[Entity]:
        """Return all entities, in id order."""
        self._read_widely()
        return sorted(self.by_entity)

    def every(self, kind: type[T]) -> list[tuple[Entity, T]]:
        """Return each entity that has a component of this kind, with that component, in id order."""
        found = [(entity, self.by_entity[entity][kind]) for entity in sorted(self.by_kind.get(kind, ()))]
        if self.reads is not None:
            self.reads.holders[kind] = set(self.by_kind[kind]) if found else None
            self.reads.values.update({(entity, kind): value for entity, value in found})
        return found

    @overload
    def query(self, a: type[A], /) -> list[tuple[Entity, tuple[A]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> list[tuple[Entity, tuple[A, B]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /) -> list[tuple[Entity, tuple[A, B, C]]]: ...
    @overload
    def query(self, *kinds: type) -> list[tuple[Entity, tuple[Any, ...]]]: ...
    def query(self, *kinds: type) -> list[Any]:
        """Return `(entity, (a, b, …))` for each entity that has all these kinds of component, in id order."""
        self._read_widely()
        holders = sorted((self.by_kind.get(kind, set()) for kind in kinds), key=len)
        found = sorted(holders[0].intersection(*holders[1:])) if holders else []
        return [(entity, tuple(map(self.by_entity[entity].__getitem__, kinds))) for entity in found]

    def having(self, value: object) -> list[Entity]:
        """Return the entities whose indexed component equals this one, in id order."""
        return list(self._look_up(value) or ())

    def keyed(self, key: str) -> Entity | None:
        """Return the entity with this key, or None."""
        entity: Entity | None = self._look_up(key)
        return entity

    def spawn(self, *components: object) -> Entity:
        """Create an entity with these components."""
        entity = Entity(self.the(Spawned).last_id + 1)
        self._write(ROOT, Spawned, Spawned(entity))
        self._write(entity, Identity, Identity(entity))
        self.set(entity, *components)
        return entity

    def ensure(self, key: str) -> Entity:
        """Return the entity with this key, creating it if need be."""
        return self.keyed(key) or self.spawn(Key(key))

    def set(self, entity: Entity, *components: object) -> None:
        """Add these components, or replace those of their kinds."""
        if entity not in self.by_entity:
            raise RuleError(f"entity {entity} does not exist")
        for value in components:
            if (kind := type(value)) not in self.layouts:
                raise RuleError(
                    f"{kind.__name__} is not a registered component: label it with @component, and add it in setup"
                )
            if self._validates:
                self._validate(value)
            self._write(entity, kind, value)

    def remove(self, entity: Entity, *kinds: type) -> None:
        """Remove the entity's components of these kinds, if it has them."""
        for kind in kinds:
            if self.has(entity, kind):
                self._write(entity, kind, None)

    def despawn(self, entity: Entity) -> None:
        """Remove the entity, and clear every reference to it."""
        if referrers := self._referrers.get(entity):
            for holder, kind in sorted(referrers, key=lambda pair: (pair[0], self.layouts[pair[1]].label.name)):
                self._write(holder, kind, self.layouts[kind].without(self.get(holder, kind), entity))
        for kind in reversed(list(self.by_entity[entity])):  # Its identity came first, and goes last.
            self._write(entity, kind, None)

    def transaction(self) -> "_Transaction":
        """Allow writes in a `with` block, which is given their journal. Any exception undoes them all."""
        return _Transaction(self)

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Allow writes in a `with` block, and undo them all at its end. The kept answers are then as they were."""
        answers, self.answers = self.answers, self.answers.copy()
        try:
            with suppress(_RehearsalIsOver), self.transaction():
                yield
                raise _RehearsalIsOver
        finally:
            self.answers = answers

    def undo(self, journal: list[Write]) -> None:
        """Take back these writes, which must be the latest."""
        self._write_unjournalled([(entity, kind, old) for entity, kind, old, _ in reversed(journal)])

    def restore(self, entity: Entity, components: list[object]) -> None:
        """Bring back a saved entity under its own id."""
        self._write_unjournalled([(entity, type(value), value) for value in (Identity(entity), *components)])

    def watch(self, function: Callable[[], T]) -> tuple[T, Reads]:
        """Return what a function gives, and what it read to do so. It cannot write."""
        outer = self.reads, self._journal
        self.reads, self._journal = (reads := Reads()), None
        try:
            return function(), reads
        finally:
            self.reads, self._journal = outer

    def _validate(self, value: object) -> None:
        """Validate a component before it is set. Runs only when code mods are loaded."""

    def _look_up(self, key: object) -> Any:
        found = self.index.get(key)
        if self.reads is not None:
            self.reads.lookups[key] = found
        return found

    def _any_has(self, kind: type) -> bool:
        if self.reads is not None:
            self.reads.kinds[kind] = kind in self.by_kind
        return kind in self.by_kind

    def _step_of(self, entity: Entity) -> Step | None:
        for kind in self.by_entity.get(entity, NO_COMPONENTS):
            if issubclass(kind, Step):
                return self.get(entity, kind)
        self._read_widely()
        return None

    def _read_widely(self) -> None:
        if self.reads is not None:
            self.reads.is_wide = True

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
            self.activate()
        if (held := self.by_entity.get(entity)) is None:
            held = self.by_entity[entity] = {}
        old, layout = held.get(kind), self.layouts[kind]
        if layout.label.indexed:
            self._index_value(entity, old, new)
        if layout.references and (old is None or new is None or layout.references(old) != layout.references(new)):
            self._index_references((entity, kind), old, new)
        self._journal.append((entity, kind, old, new))
        self.written_at[kind] = self.writes = self.writes + 1
        if old is None or new is None:
            self.written_at[kind.__name__] = self.writes
        if new is not None:
            _add_component(entity, new)
        else:
            _remove_component(entity, kind)
            if kind is Identity:
                del self.by_entity[entity]

    def _index_value(self, entity: Entity, old: object | None, new: object | None) -> None:
        if new is not None:
            self._set_index(new, sorted({entity, *self.having(new)}))
        if old is not None and old != new:
            self._set_index(old, [other for other in self.having(old) if other != entity])

    def _set_index(self, value: object, entities: list[Entity]) -> None:
        if entities:
            self.index[value] = tuple(entities)
        else:
            del self.index[value]
        if isinstance(value, Key) and entities:
            self.index[value.key] = entities[0]
        elif isinstance(value, Key):
            del self.index[value.key]

    def _index_references(self, holder: tuple[Entity, type], old: object | None, new: object | None) -> None:
        targets = self.layouts[holder[1]].targets
        for target in () if old is None else set(targets(old)):
            (holders := self._referrers[target]).remove(holder)
            if not holders:
                del self._referrers[target]
        for target in () if new is None else targets(new):
            self._referrers.setdefault(target, set()).add(holder)


class _RehearsalIsOver(Exception):
    pass


class _Transaction:
    __slots__ = ("_journal", "_outer", "_store")

    def __init__(self, store: Store) -> None:
        self._store = store

    def __enter__(self) -> list[Write]:
        self._store.activate()
        self._journal: list[Write] = []
        self._outer, self._store._journal = self._store._journal, self._journal
        return self._journal

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self._store._journal = self._outer
        if kind is not None:
            self._store.undo(self._journal)
        elif self._outer is not None:
            self._outer.extend(self._journal)


def _delete_world(name: str) -> None:
    if esper.current_world == name:
        ORIGINAL["switch_world"]("default")
    if name in esper.list_worlds():
        ORIGINAL["delete_world"](name)
