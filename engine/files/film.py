"""The film: what the players saw after each command, so a run can be watched without the rules that made it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from hashlib import blake2b
from operator import getitem
from typing import Any

import msgpack

from engine.errors import LoadError
from engine.files.records import Frame
from engine.news import Mark, News
from engine.session import PLAYER, Session
from engine.snapshots import as_stored
from engine.texts import DECIMAL_MARK, GRAMMAR, Catalogue


class Camera:
    """Makes frames. The first one after a fresh start holds the whole view."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._last: Any = None
        self._worded: set[str] = set()

    def frame(self, news: Iterable[News], *, is_whole: bool = False) -> bytes:
        view = as_stored(self._session.view(self._session.filmed_seat))
        changes = list(_differences(None if is_whole else self._last, view, []))
        told = [line for line in news if line.is_for(PLAYER)]
        fresh = text_ids_in(changes, told, self._session.world.marks) - self._worded
        self._last = view
        self._worded |= fresh
        return Frame(changes, told, self._session.rules.catalogue.excerpt(sorted(fresh))).deflated()


def text_ids_in(changes: list[Any], news: list[News], marks: list[Mark]) -> set[str]:
    return {GRAMMAR, DECIMAL_MARK, *_text_ids([changes, as_stored([news, marks])])}


@lru_cache(maxsize=4)
def wording_hash(catalogue: Catalogue) -> str:
    tables = [(language, sorted(table.items())) for language, table in sorted(catalogue.wording.items())]
    return blake2b(msgpack.packb(tables), digest_size=8).hexdigest()


def play_frame(view: Any, frame: Frame) -> Any:
    """The view after this frame. The one given is changed in place."""
    for path, value in frame.changes:
        if not path:
            view = value
            continue
        try:
            reduce(getitem, path[:-1], view)[path[-1]] = value
        except (LookupError, TypeError):
            raise LoadError("its film changes something that is not in the picture") from None
    return view


def _differences(old: Any, new: Any, path: list[str | int]) -> Iterator[tuple[list[str | int], Any]]:
    """Pairs of a path and the value now there. A text is replaced whole, so that its id is in the frame."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys() and not _is_text(new):
        for key in new:
            yield from _differences(old[key], new[key], [*path, key])
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(pair[0], pair[1], [*path, index])
    else:
        yield path, new


def _is_text(value: dict[str, Any]) -> bool:
    return isinstance(value.get("id"), str) and value.keys() <= {"id", "args"}


def _text_ids(value: Any) -> Iterator[str]:
    waiting = [value]
    while waiting:
        item = waiting.pop()
        if type(item) is dict:
            if len(item) <= 2 and _is_text(item):
                yield item["id"]
            waiting += item.values()
        elif type(item) is list or type(item) is tuple:
            waiting += item
