"""How a game describes its content to the loader, and how rules read it afterwards."""

import dataclasses
import weakref
from collections import ChainMap
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import lru_cache, partial, wraps
from typing import Annotated, Any, ClassVar, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

import msgspec

from engine.values.frozen import frozen

T = TypeVar("T")
P = ParamSpec("P")
ANSWERS_KEPT = 2048
WORDS = "words"
INLINE = "inline"
"""Marks a field that is written as keys of the table around it."""
PICTURE = "picture"
"""Marks a string that may name a PNG file, which is then loaded in its place."""
RISING = "rising"
"""Marks a pair of numbers whose first may not be above its second."""
BEHAVIOUR_KEY = "$"
Behaviours = Mapping[type, Mapping[str, type]]
"""The members of each family, by their keys."""

Words = Annotated[str, WORDS]
"""A text, written as a table of languages and loaded as its id, which keeps wording out of fingerprints and saves."""


@dataclasses.dataclass(frozen=True, slots=True)
class Ref:
    """Marks a string as the id of an entry in a collection, or else one of the words in `also`."""

    collection: str
    also: tuple[str, ...] = ()


@frozen
class Scaled:
    """Marks an integer that is written in larger units: with `Scaled(2)`, 0.5 loads as 1."""

    parts: int


@dataclasses.dataclass(frozen=True, slots=True)
class Within:
    """Marks the limits of an integer, ends included."""

    low: int
    high: int


class Likeness(NamedTuple):
    """An entry that is `like` a parent, with the tables of both as they were written. `ids` are each collection's."""

    id: str
    table: dict[str, Any]
    parent_id: str
    parent: dict[str, Any]
    ids: Mapping[str, Collection[str]]


class Behaviour:
    """The base of content that mods can add kinds of. A direct subclass is a family, such as the verbs of scenes.

    A field `tuple[Family, ...]` is written as a table.
    Each member is a dataclass whose first field is its key in that table; its other fields are keys beside it.
    Members run by `order`, then as written.
    """

    __slots__ = ()
    order: ClassVar[int] = 0


def key_of(field_name: str) -> str:
    """Return a field's key in TOML. One that is a Python keyword has a trailing underscore as a field."""
    return field_name.removesuffix("_")


def behaviour_key(member: object) -> str:
    """Return the key by which a verb, a condition or another behaviour is written in TOML."""
    return key_of(dataclasses.fields(member)[0].name)  # type: ignore[arg-type]


def behaviour(cls: type[T]) -> type[T]:
    """Label a frozen dataclass of a family, such as a `Verb`. Its first field is its key in TOML."""
    family = next(base for base in cls.__mro__ if Behaviour in base.__bases__)
    cls.__behaviour__ = (family, behaviour_key(cls))  # type: ignore[attr-defined]
    return cls


def collection(name: str) -> Callable[[type[T]], type[T]]:
    """Label a frozen dataclass as what the tables `[name.ID]` hold."""

    def label(cls: type[T]) -> type[T]:
        cls.__collection__ = name  # type: ignore[attr-defined]
        return cls

    return label


class Entries(Mapping[str, T]):
    """One collection. An entry is built when first read, so a long book does not slow the start."""

    def __init__(self, checked: Mapping[str, Any], build: Callable[[Any], T]) -> None:
        self._checked, self._build = checked, build
        self._built: dict[str, T] = {}

    def __getitem__(self, entry: str) -> T:
        try:
            return self._built[entry]
        except KeyError:
            return self._built.setdefault(entry, self._build(self._checked[entry]))

    def get(self, entry: str, default: Any = None) -> Any:
        return self._built.get(entry) or (self[entry] if entry in self._checked else default)

    def __contains__(self, entry: object) -> bool:
        return entry in self._checked

    def __iter__(self) -> Iterator[str]:
        return iter(self._checked)

    def __len__(self) -> int:
        return len(self._checked)


class PackedEntries(Entries[Any]):
    """A collection as it was checked, in msgpack. An entry is unpacked each time, as `Content` keeps what it builds."""

    def __init__(self, packed: Mapping[str, msgspec.Raw]) -> None:
        super().__init__(packed, msgspec.msgpack.decode)

    def __getitem__(self, entry: str) -> Any:
        return self._build(self._checked[entry])


class Deferred(NamedTuple):
    """Stands for an entry of a `kind` that is made only when it is first read."""

    kind: type
    make: Callable[[], object]


class Content:
    """All loaded content: `content[Card]["bandit"]`."""

    # Nothing that it holds may hold it in turn, or a finished game's content would lie about until the next collection.

    def __init__(self, checked: Mapping[str, Mapping[str, Any]], behaviours: Behaviours) -> None:
        self.checked = checked
        self._behaviours = behaviours
        self._entries: dict[type, Mapping[str, Any]] = {}
        self._written: Content | None = None
        self._dealt: Mapping[type, Any] = {}
        self.answers: dict[object, Callable[..., Any]] = {}
        """The caches of `of_content`."""

    def __getitem__(self, kind: type[T]) -> Mapping[str, T]:
        try:
            return self._entries[kind]
        except KeyError:
            if self._written:
                return self._entries.setdefault(kind, self._written[kind])
            checked = self.checked.get(vars(kind)["__collection__"], {})
            return self._entries.setdefault(kind, Entries(checked, partial(_build, self._behaviours, kind)))

    @property
    def written(self) -> "Content":
        """What the packs hold, with nothing of one game's. All games share it, and so what is cached in it."""
        return self._written or self

    def dealt(self, kind: type[T]) -> T | None:
        """Return the component of this kind that was dealt for this game, if one was."""
        return self._dealt.get(kind)

    def build(self, checked: object, kind: type[T]) -> T:
        return _build(self._behaviours, kind, checked)

    def with_entries(self, entries: Iterable[tuple[str, object]], dealt: Iterable[object] = ()) -> "Content":
        """Return a copy with these entries, given as ids and values. One replaces any of its collection and id."""
        made: dict[type, dict[str, Any]] = {}
        for name, entry in entries:
            made.setdefault(entry.kind if isinstance(entry, Deferred) else type(entry), {})[name] = entry
        checked = dict(self.checked)
        copy = Content(checked, self._behaviours)
        copy._written, copy._dealt = self.written, {**self._dealt, **{type(one): one for one in dealt}}
        copy._entries = dict(self._entries) if self._written else {}
        for kind, given in made.items():
            collection = vars(kind)["__collection__"]
            added = Entries(given, lambda entry: entry.make() if isinstance(entry, Deferred) else entry)
            checked[collection] = _layered(Entries(added, _as_checked), checked.get(collection, {}))
            copy._entries[kind] = _layered(added, self[kind])
        return copy


def _layered(top: Mapping[str, Any], bottom: Mapping[str, Any]) -> Mapping[str, Any]:
    return ChainMap(cast(dict[str, Any], top), cast(dict[str, Any], bottom))


def _build(behaviours: Behaviours, kind: type[T], checked: object) -> T:
    def build_behaviour(family: type, fields: dict[str, Any]) -> object:
        return _build(behaviours, behaviours[family][fields[BEHAVIOUR_KEY]], fields)

    return msgspec.convert(checked, kind, dec_hook=build_behaviour)


def _as_checked(value: Any) -> Any:
    """Turn an entry into the plain values that it would be built from."""
    if dataclasses.is_dataclass(value):
        table = {field.name: _as_checked(getattr(value, field.name)) for field in dataclasses.fields(value)}
        label = getattr(value, "__behaviour__", None)
        return {BEHAVIOUR_KEY: label[1], **table} if label else table
    if isinstance(value, dict):
        return {key: _as_checked(item) for key, item in value.items()}
    return [_as_checked(item) for item in value] if isinstance(value, tuple) else value


def of_content(function: Callable[Concatenate[Content, P], T]) -> Callable[Concatenate[Content, P], T]:
    """Cache a function's latest answers in the content itself, as a module's cache would keep that content alive."""

    def work_out(content: Callable[[], Any], /, *args: P.args, **named: P.kwargs) -> T:
        return function(content(), *args, **named)

    @wraps(function)
    def recall(content: Content, /, *args: P.args, **named: P.kwargs) -> T:
        if function not in content.answers:
            content.answers[function] = lru_cache(ANSWERS_KEPT)(partial(work_out, weakref.ref(content)))
        answer: T = content.answers[function](*args, **named)
        return answer

    return recall
