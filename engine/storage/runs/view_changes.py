"""Computes and applies the changes between two views, each a path and the value now there."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import compress, count
from operator import getitem, ne
from typing import Any, TypeVar

from msgspec import Struct, structs

from engine.errors import LoadError

T = TypeVar("T")
Path = list[str | int | tuple[int, int]]
"""Keys and indexes. A last step that is a pair stands for that slice of a list."""
Change = tuple[Path, Any]
MOST_ITEMS_CHANGED_APART = 6
MOST_NEW_TO_ONE_KEPT = 2


def changes_between(old: Any, new: Any, path: Path) -> Iterator[Change]:
    """Yield the changes between two values that differ.

    What they share is passed over at once, and so a view's kept parts cost nothing.
    """
    if type(old) is not type(new):
        yield path, new
    elif isinstance(new, list):
        yield from _changes_in_list(old, new, path)
    elif isinstance(new, Struct) and _is_stored_with_every_key(new):
        yield from _changes_at(new.__struct_encode_fields__, structs.astuple(old), structs.astuple(new), path)
    elif isinstance(new, dict) and list(old) == list(new) and not _is_a_text(new):
        yield from _changes_at(list(new), list(old.values()), list(new.values()), path)
    else:
        yield path, new


def changed(view: Any, changes: Iterable[Change]) -> Any:
    """Return the view, as plain values, after these changes. The one given is changed in place."""
    for path, value in changes:
        if not path:
            view = value
            continue
        # A place with two paths could look one way to a verifier and another to a viewer.
        if any(isinstance(step, int) and step < 0 for step in path):
            raise LoadError("its film counts from the end of a list")
        try:
            reduce(getitem, path[:-1], view)[slice(*path[-1]) if isinstance(path[-1], tuple) else path[-1]] = value
        except (LookupError, TypeError):
            raise LoadError("its film changes something that is not in the picture") from None
    return view


def without_overwritten(changes: Sequence[tuple[Path, T]]) -> list[tuple[Path, T]]:
    """Return the changes without those that a later one overwrites, which most are.

    >>> without_overwritten([(["a", 0], 1), (["b"], 2), (["a"], 3), (["b", (0, 1)], 4)])
    [(['b'], 2), (['a'], 3), (['b', (0, 1)], 4)]
    """
    kept, replaced = [], set[tuple[object, ...]]()
    for change in reversed(changes):
        path = tuple(change[0])
        if any(path[:length] in replaced for length in range(len(path) + 1)):
            continue
        kept.append(change)
        if path and isinstance(path[-1], tuple):  # It moves the items of its list, so their paths were others before.
            replaced = {other for other in replaced if other[: len(path) - 1] != path[:-1]}
        else:
            replaced.add(path)
    return kept[::-1]


def _changes_at(keys: Sequence[str | int], old: Sequence[Any], new: Sequence[Any], path: Path) -> Iterator[Change]:
    for index in _differing_indexes(old, new):
        yield from changes_between(old[index], new[index], [*path, keys[index]])


def _changes_in_list(old: list[Any], new: list[Any], path: Path) -> Iterator[Change]:
    if len(old) == len(new) and len(list(_differing_indexes(old, new))) <= MOST_ITEMS_CHANGED_APART:
        yield from _changes_at(range(len(new)), old, new, path)
        return
    shorter = min(len(old), len(new))
    head = next(_differing_indexes(old, new), shorter)
    tail = min(next(_differing_indexes(reversed(old), reversed(new)), shorter), shorter - head)
    # A list that is mostly new is written whole. A seek can then pass over all its earlier changes.
    is_mostly_kept = head + tail > 0 and MOST_NEW_TO_ONE_KEPT * (head + tail) >= len(new) - head - tail
    yield ([*path, (head, len(old) - tail)], new[head : len(new) - tail]) if is_mostly_kept else (path, new)


def _differing_indexes(old: Iterable[Any], new: Iterable[Any]) -> Iterator[int]:
    return compress(count(), map(ne, old, new))


def _is_stored_with_every_key(value: Struct) -> bool:
    config = value.__struct_config__
    return not (config.omit_defaults or config.array_like)


def _is_a_text(value: dict[str, Any]) -> bool:
    """Return whether this is a stored `Text`. One is replaced whole, so that the frame is seen to need its wording."""
    return isinstance(value.get("id"), str) and value.keys() <= {"id", "args"}
