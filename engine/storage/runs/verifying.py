"""Plays a run again from its seed, taking nothing else in the file on trust."""

from itertools import pairwise
from typing import cast

from msgspec import structs

from engine.ecs.snapshots import as_stored, pack
from engine.errors import EngineError, LoadError
from engine.packs.loading import Rules
from engine.storage.limits import LARGEST_FRAME, LARGEST_STATE, inflated
from engine.storage.runs.film import FrameMaker, play_frame
from engine.storage.runs.reader import Run
from engine.storage.runs.records import Body, Frame, Keyframe, Outline, Paused, Played
from engine.turns.news import News
from engine.turns.session import Session
from engine.values.frozen import frozen


@frozen
class Difference:
    """A place where a run differs from its replay.

    `command` counts from 1; 0 is the start. One that `is_of_wording` may come of a later edition of the texts.
    """

    command: int
    what: str
    is_of_wording: bool = False


FEWEST_RECORDS_A_PART = 300
OTHER_WORDING = "the film has other wording"


def parts_of(run: Run, most: int) -> list[Run]:
    """Cut a run at keyframes into even parts. It is valid if all are, as each ends on the next's start."""
    places = [index for index, record in enumerate(run.records) if isinstance(record, Keyframe)]
    count = min(most, len(run.records) // FEWEST_RECORDS_A_PART) if places else 0
    wanted = (len(run.records) * part // count for part in range(1, count))
    cuts = sorted({min(places, key=lambda place: abs(place - middle)) for middle in wanted} - {0})
    times = [record.ms for record in run.records if isinstance(record, Played | Paused)]
    if not cuts or times != sorted(times):
        return [run]
    resumed = Outline(structs.replace(run.header, start=0), run.outline.summary)
    return [
        Run(resumed if start else run.outline, run.records[start : end + 1], [], run.is_damaged)
        for start, end in pairwise([0, *cuts, len(run.records)])
    ]


def verify_run(run: Run, rules: Rules, *, film: bool = False) -> tuple[Session, Difference | None]:
    """Return the game as far as it could be played, and the first place where the file says otherwise.

    A run that begins at a save is played from that, on trust. Raises `LoadError` if the save cannot be opened.
    """
    if run.header.start is None:
        session = Session.begin(rules, run.header.setup)
        if session.hash != run.header.hash or pack(session.world.marks) != pack(run.header.marks):
            return session, Difference(0, "the seed and options give another start")
    elif run.records:
        session = Session.resume(rules, cast(Keyframe, run.records[0]).unpacked())
    else:
        raise LoadError("it is cut off or damaged before its first keyframe ends")
    film_checker, ms, first_of_wording = _FilmChecker(session) if film else None, 0, None
    is_reworded = film and run.header.wording != rules.catalogue.edition
    for record in run.records:
        number = session.commands + isinstance(record, Played)
        try:
            what = _time_error(record, ms) or _compare(session, record, film_checker)
        except EngineError as error:
            what = str(error)
        if what == OTHER_WORDING and is_reworded:
            first_of_wording = first_of_wording or Difference(number, what, is_of_wording=True)
        elif what:
            return session, Difference(number, what)
        ms = record.ms if isinstance(record, Played | Paused) else ms
    return session, Difference(session.commands + 1, "the file is damaged here") if run.is_damaged else first_of_wording


class _FilmChecker:
    """Films the game again, and holds each frame of the file against its own."""

    def __init__(self, session: Session) -> None:
        self._session, self._frame_maker = session, FrameMaker(session)

    def keyframe_difference(self, deflated: bytes) -> str | None:
        """Return what is wrong with a keyframe's frame, which needs nothing before it, or None."""
        self._frame_maker = FrameMaker(self._session)
        return self.difference(deflated, list(self._session.log))

    def difference(self, deflated: bytes, news: list[News]) -> str | None:
        before, own = self._frame_maker.view, self._frame_maker.frame(news)
        if inflated(deflated, LARGEST_FRAME, "a frame of its film") == pack(own):
            return None
        # A game that was closed and opened again says the same in another way: a whole view, and some wording twice.
        frame = Frame.inflated(deflated)
        if play_frame(as_stored(before), frame) != as_stored(self._frame_maker.view) or pack(frame.news) != pack(
            own.news
        ):
            return "the film shows something else"
        keys = (key for wording in (own.wording, frame.wording) for table in wording.values() for key in table)
        text_ids = {key.partition("#")[0] or key for key in keys}
        return None if frame.wording == self._session.rules.catalogue.excerpt(text_ids) else OTHER_WORDING


def _time_error(record: Body, ms: int) -> str | None:
    return "its time runs backwards" if isinstance(record, Played | Paused) and record.ms < ms else None


def _compare(session: Session, record: Body, film_checker: _FilmChecker | None) -> str | None:
    if isinstance(record, Keyframe):
        moment = pack(session.moment())
        if inflated(record.moment, LARGEST_STATE, "a keyframe") != moment and pack(record.unpacked()) != moment:
            return "the keyframe holds another state"
        return film_checker.keyframe_difference(record.frame) if film_checker else None
    if not isinstance(record, Played):
        return None
    news = session.apply(record.command, record.seat)
    if session.hash != record.hash:
        return "the command has another result"
    if session.outcome != record.outcome:
        return "the command has another outcome"
    if (record.marks or session.world.marks) and pack(record.marks) != pack(session.world.marks):
        return "the splits and marks are not those of the game"
    return film_checker.difference(record.frame, news) if film_checker else None
