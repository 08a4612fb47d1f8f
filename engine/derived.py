"""Answers that are worked out from the components, and kept for as long as the components that were read stay the same.

Nothing has to say what an answer depends on, so one that a mod's systems took part in is kept rightly too.
"""

from collections.abc import Callable, Hashable
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from engine.store import Reads, Store

P = ParamSpec("P")
S = TypeVar("S", bound=Store)
T = TypeVar("T")
MOST_ANSWERS_KEPT = 4096


class _Answer:
    """Its reads are laid out in lists, so that checking them all runs no Python."""

    def __init__(self, store: Store, value: object, reads: Reads) -> None:
        self.value, self._used, self._held_at = value, tuple(reads.answers), store.writes
        self._tables, self._keys = store.places_of(reads.values)
        self._asked_in, self._asked = store.places_of(reads.presence)
        self._found, self._were_there = list(reads.values.values()), list(reads.presence.values())

    def still_holds(self, writes: int) -> bool:
        if writes == self._held_at:
            return True
        if list(map(dict.get, self._tables, self._keys)) != self._found:
            return False
        if self._asked and list(map(dict.__contains__, self._asked_in, self._asked)) != self._were_there:
            return False
        for answer in self._used:
            if not answer.still_holds(writes):
                return False
        self._held_at = writes
        return True


def derived(function: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """For a function of the world and of hashable arguments. Nobody may change what it gives."""

    @wraps(function)
    def recall(store: S, /, *args: Hashable, **named: Hashable) -> Any:
        answer = store.answers.get(key := (function, args, *named.items()) if named else (function, args))
        if answer is None or not answer.still_holds(store.writes):
            if len(store.answers) >= MOST_ANSWERS_KEPT:
                store.answers.clear()
            value, reads = store.watch(partial(cast(Callable[..., T], function), store, *args, **named))
            answer = store.answers[key] = _Answer(store, value, reads)
        if store.reads is not None:
            store.reads.answers[answer] = None
        return answer.value

    return cast(Callable[Concatenate[S, P], T], recall)
