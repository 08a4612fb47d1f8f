"""The film: what the players saw after each command, so a run can be watched without the rules that made it."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec

from engine.ecs.snapshots import as_json, as_stored
from engine.storage.runs.records import Frame
from engine.storage.runs.view_changes import changed, changes_between
from engine.texts.catalogue import DECIMAL_MARK, GRAMMAR
from engine.turns.news import News
from engine.turns.session import Session

TEXT_ID = re.compile(rb'\{"id":("(?:[^"\\]++|\\.)*+")(?:\}|,"args":)')
"""In JSON. Searching that is ten times as quick as walking through the values."""


class FrameMaker:
    """Makes a session's frames, each as the changes since the last. The first holds the whole view."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.view: Any = None
        """As of the last frame."""
        self._worded: set[bytes] = set()

    def frame(self, news: Iterable[News]) -> Frame:
        session, last = self._session, self.view
        view = session.view(session.filmed_seat)
        self.view = view if isinstance(view, msgspec.Struct) else as_stored(view)
        changes = [] if self.view == last else list(changes_between(last, self.view, []))
        told = [line for line in news if not line.secret]
        fresh = set(TEXT_ID.findall(as_json((changes, told, session.world.marks)))) - self._worded
        self._worded |= fresh
        text_ids = {*map(msgspec.json.decode, fresh), *(GRAMMAR, DECIMAL_MARK) * (last is None)}
        return Frame(changes, told, session.rules.catalogue.excerpt(sorted(text_ids)) if text_ids else {})


def play_frame(view: Any, frame: Frame) -> Any:
    """Return the view after this frame. The one given is changed in place."""
    return changed(view, frame.changes)
