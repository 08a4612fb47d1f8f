"""`@derived`: caches a function of the world until a component that it read changes.

Nothing has to say what an answer depends on, so one that a mod's systems took part in is kept rightly too.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import partial, wraps
from itertools import repeat
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from engine.ecs.store import NO_COMPONENTS, Key, Store

P = ParamSpec("P")
S = TypeVar("S", bound=Store)
T = TypeVar("T")
MOST_ANSWERS_KEPT = 1024
_EMPTY = repeat(NO_COMPONENTS)
Call = tuple[Any, ...]
"""A function, its arguments, and then each named one as a pair."""


class _Answer:
    """A cached value and what was read to compute it. The reads are kept in lists, so checking them runs no Python."""

    def __init__(self, store: Store, key: Call) -> None:
        function, args, *named = self._key = key
        self.value, reads = store.watch(partial(function, store, *args, **dict(named)))
        self._used, self._held_at = list(reads.answers), store.writes
        self._reads = reads
        self._entities, self._kinds = _columns(reads.values)
        self._asked_of, self._asked = _columns(reads.presence)
        self._found, self._were_there = list(reads.values.values()), list(reads.presence.values())
        reads.values, reads.presence, reads.answers = {}, {}, {}
        self._depends_on = self._all_kinds()

    def _all_kinds(self) -> set[type | str] | None:
        """Return the kinds of component that it rests on, or None if any write may change it."""
        reads = self._reads
        kinds: set[type | str] = {
            *self._kinds,
            *(kind.__name__ for kind in {*self._asked, *reads.kinds, *reads.holders}),
        }
        kinds.update(Key if isinstance(key, str) else type(key) for key in reads.lookups)
        for used in self._used:
            if used._depends_on is None:
                return None
            kinds |= used._depends_on
        return None if reads.is_wide else kinds

    def still_holds(self, store: Store) -> bool:
        if store.writes == self._held_at:
            return True
        if self._depends_on and max(map(store.written_at.__getitem__, self._depends_on)) <= self._held_at:
            self._held_at = store.writes
            return True
        reads, held_by = self._reads, store.by_entity.get
        if reads.is_wide or list(map(dict.get, map(held_by, self._entities, _EMPTY), self._kinds)) != self._found:
            return False
        if self._asked and (
            list(map(dict.__contains__, map(held_by, self._asked_of, _EMPTY), self._asked)) != self._were_there
        ):
            return False
        if reads.lookups and list(map(store.index.get, reads.lookups)) != list(reads.lookups.values()):
            return False
        if reads.kinds and list(map(store.by_kind.__contains__, reads.kinds)) != list(reads.kinds.values()):
            return False
        if reads.holders and list(map(store.by_kind.get, reads.holders)) != list(reads.holders.values()):
            return False
        for at, used in enumerate(self._used):
            if not used.still_holds(store):
                # A count or a yes often comes out as before, and then what was built on it stands.
                if not isinstance(used.value, int) or (again := _answer(store, used._key)).value != used.value:
                    return False
                self._used[at] = again
            if self._depends_on is not None and not (self._used[at]._depends_on or {object}) <= self._depends_on:
                self._depends_on = self._all_kinds()
        self._held_at = store.writes
        return True


def _columns(pairs: Iterable[tuple[Any, Any]]) -> tuple[Any, Any]:
    firsts, seconds = tuple(zip(*pairs, strict=True)) or ((), ())
    return firsts, seconds


def _answer(store: Store, key: Call) -> _Answer:
    answer: _Answer | None = store.answers.get(key)
    if answer is None or not answer.still_holds(store):
        if len(store.answers) >= MOST_ANSWERS_KEPT:
            store.answers.clear()
        answer = store.answers[key] = _Answer(store, key)
    return answer


def derived(function: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """Cache a function of the world and of hashable arguments. Nobody may change what it gives."""

    @wraps(function)
    def cached(store: S, /, *args: Hashable, **named: Hashable) -> Any:
        answer = _answer(store, (function, args, *named.items()))
        if store.reads is not None:
            store.reads.answers[answer] = None
        return answer.value

    return cast(Callable[Concatenate[S, P], T], cached)
