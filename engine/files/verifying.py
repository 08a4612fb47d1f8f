"""Plays a run again from its seed, taking nothing else in the file on trust."""

from dataclasses import dataclass
from typing import Any

from engine.errors import EngineError
from engine.files.film import play_frame
from engine.files.records import Body, Frame, Keyframe, Opening, Played, Run
from engine.news import News
from engine.packs.loading import Rules
from engine.session import PLAYER, Session
from engine.snapshots import pack, unpack


@dataclass(frozen=True, slots=True)
class Difference:
    """`command` counts from 1; 0 is the start."""

    command: int
    what: str


def verify_run(run: Run, rules: Rules, *, film: bool = False) -> tuple[Session, Difference | None]:
    """The game as far as it could be played, and the first place where the file says otherwise."""
    session = Session.begin(rules, run.header.setup)
    if session.hash != run.header.hash:
        return session, Difference(0, "the seed and options give another start")
    projector = _Projector(session) if film else None
    for record in run.records:
        number = session.commands + isinstance(record, Played)
        try:
            what = _compare(session, record, projector)
        except EngineError as error:
            what = str(error)
        if what:
            return session, Difference(number, what)
    return session, Difference(session.commands + 1, "the file is damaged here") if run.is_damaged else None


class _Projector:
    """Plays the film beside the rules."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._view: Any = None

    def shows_the_game(self, deflated: bytes, news: list[News]) -> bool:
        frame = Frame.inflated(deflated)
        self._view = play_frame(self._view, frame)
        told = [line for line in news if line.is_for(PLAYER)]
        return self._view == unpack(pack(self._session.view(PLAYER))) and pack(frame.news) == pack(told)


def _compare(session: Session, record: Body, projector: _Projector | None) -> str | None:
    match record:
        case Opening():
            if projector and not projector.shows_the_game(record.frame, list(session.log)):
                return "the film shows something else"
        case Played():
            news = session.apply(record.command, record.seat)
            if session.hash != record.hash:
                return "the command has another result"
            if projector and not projector.shows_the_game(record.frame, news):
                return "the film shows something else"
        case Keyframe():
            if pack(record.unpacked()) != pack(session.moment()):
                return "the keyframe holds another state"
    return None
