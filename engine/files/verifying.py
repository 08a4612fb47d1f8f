"""Plays a run again from its seed, taking nothing else in the file on trust."""

from dataclasses import dataclass
from typing import Any

from engine.errors import EngineError
from engine.files.film import play_frame, text_ids_in, wording_hash
from engine.files.records import Body, Frame, Keyframe, Played
from engine.files.runs import Run
from engine.news import News
from engine.packs.loading import Rules
from engine.session import PLAYER, Session
from engine.snapshots import as_stored, pack


@dataclass(frozen=True, slots=True)
class Difference:
    """`command` counts from 1; 0 is the start. One that `is_of_wording` may come of a later edition of the texts."""

    command: int
    what: str
    is_of_wording: bool = False


OTHER_WORDING = "the film has other wording"


def verify_run(run: Run, rules: Rules, *, film: bool = False) -> tuple[Session, Difference | None]:
    """The game as far as it could be played, and the first place where the file says otherwise."""
    session = Session.begin(rules, run.header.setup)
    if session.hash != run.header.hash or pack(session.world.marks) != pack(run.header.marks):
        return session, Difference(0, "the seed and options give another start")
    projector, ms, first_of_wording = _Projector(session) if film else None, 0, None
    is_reworded = film and run.header.wording != wording_hash(rules.catalogue)
    for record in run.records:
        number = session.commands + isinstance(record, Played)
        try:
            what = _out_of_place(record, ms) or _compare(session, record, projector)
        except EngineError as error:
            what = str(error)
        if what == OTHER_WORDING and is_reworded:
            first_of_wording = first_of_wording or Difference(number, what, is_of_wording=True)
        elif what:
            return session, Difference(number, what)
        ms = record.ms if isinstance(record, Played) else ms
    return session, Difference(session.commands + 1, "the file is damaged here") if run.is_damaged else first_of_wording


class _Projector:
    """Plays the film beside the rules."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._view: Any = None
        self._worded: set[str] = set()

    def difference_afresh(self, deflated: bytes) -> str | None:
        """Of a keyframe's frame, which needs nothing before it."""
        self._view, self._worded = None, set()
        return self.difference(deflated, list(self._session.log))

    def difference(self, deflated: bytes, news: list[News]) -> str | None:
        session, frame = self._session, Frame.inflated(deflated)
        needed = text_ids_in(frame.changes, frame.news, session.world.marks) - self._worded
        self._worded |= needed
        self._view = play_frame(self._view, frame)
        told = [line for line in news if line.is_for(PLAYER)]
        if self._view != as_stored(session.view(session.filmed_seat)) or pack(frame.news) != pack(told):
            return "the film shows something else"
        # A game that was closed and opened again gives some wording twice.
        given = {key.partition("#")[0] or key for table in frame.wording.values() for key in table}
        return None if frame.wording == session.rules.catalogue.excerpt(needed | given) else OTHER_WORDING


def _out_of_place(record: Body, ms: int) -> str | None:
    return "its time runs backwards" if isinstance(record, Played) and record.ms < ms else None


def _compare(session: Session, record: Body, projector: _Projector | None) -> str | None:
    if isinstance(record, Keyframe):
        if pack(record.unpacked()) != pack(session.moment()):
            return "the keyframe holds another state"
        return projector.difference_afresh(record.frame) if projector else None
    if not isinstance(record, Played):
        return None
    news = session.apply(record.command, record.seat)
    if session.hash != record.hash:
        return "the command has another result"
    if session.outcome != record.outcome:
        return "the command has another outcome"
    if pack(record.marks) != pack(session.world.marks):
        return "the splits and marks are not those of the game"
    return projector.difference(record.frame, news) if projector else None
