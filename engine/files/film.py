"""The film: what the players saw after each command, so a run can be watched without the rules that made it."""

from collections.abc import Iterable, Iterator
from typing import Any

from engine.files.records import Frame
from engine.news import News
from engine.session import PLAYER, Session
from engine.snapshots import pack, plain, unpack
from engine.texts import DECIMAL_MARK, PLURAL_RULE


class Camera:
    """Makes frames. The first one after a fresh start holds the whole view."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._last: Any = None
        self._worded: set[str] = set()

    def frame(self, news: Iterable[News]) -> Frame:
        view = unpack(pack(self._session.view(PLAYER)))
        changes = list(_differences(self._last, view, []))
        told = [line for line in news if line.is_for(PLAYER)]
        fresh = {PLURAL_RULE, DECIMAL_MARK, *_text_ids(changes), *_text_ids(plain(told))} - self._worded
        self._last = view
        self._worded |= fresh
        return Frame(changes, told, self._session.rules.catalogue.excerpt(sorted(fresh)))


def play_frame(view: Any, frame: Frame) -> Any:
    """The view after this frame. The one given is changed in place."""
    for path, value in unpack(pack(frame.changes)):
        if not path:
            view = value
            continue
        holder = view
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = value
    return view


def _differences(old: Any, new: Any, path: list[str | int]) -> Iterator[list[Any]]:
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
        yield [path, new]


def _is_text(value: dict[str, Any]) -> bool:
    return isinstance(value.get("id"), str) and value.keys() <= {"id", "args"}


def _text_ids(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        if _is_text(value):
            yield value["id"]
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            if not isinstance(item, str | int):
                yield from _text_ids(item)
