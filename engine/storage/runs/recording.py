"""Writes a run file as a game is played."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engine.ecs.snapshots import pack
from engine.errors import LimitError, WriteError
from engine.storage.limits import LARGEST_STATE, LARGEST_SUMMARY, MOST_RECORDS_A_STRETCH, check_size, deflated
from engine.storage.runs.film import FrameMaker
from engine.storage.runs.framing import framed
from engine.storage.runs.reader import RunFile
from engine.storage.runs.records import (
    FORMAT,
    PERSON,
    PROGRAM,
    VERSION,
    Body,
    Flagged,
    Forked,
    Header,
    Keyframe,
    Origin,
    Outline,
    Paused,
    Played,
    Reason,
    Resumed,
    RulesChanged,
    Summary,
    Why,
)
from engine.storage.runs.writer import RunWriter
from engine.turns.agenda import Setup
from engine.turns.news import Mark, News
from engine.turns.session import Session

KEYFRAME_EVERY = 200
PendingKeyframe = tuple[bytes, bytes]
"""The frame and the moment of a keyframe that has no place in the file yet."""


class Recorder:
    """Appends each command before it counts, so a killed game loses nothing.

    If the file has gone on without it (an earlier save was loaded, or a second copy of the game is playing), it copies
    its own part to a new file and goes on there, so no run is harmed.
    """

    def __init__(
        self, session: Session, writer: RunWriter, outline: Outline, frame_maker: FrameMaker, player: str
    ) -> None:
        self.outline = outline
        self._session, self._writer, self._frame_maker, self._player = session, writer, frame_maker, player
        self._started, self._opened = time.monotonic() - outline.summary.ms / 1000, now()
        self._pending: list[Body | PendingKeyframe] = []
        self._since_keyframe = 0
        self._has_written = self._needs_keyframe = self._is_attended = False
        session.recorder = self._record

    @classmethod
    def begin(
        cls, session: Session, file: Path, origin: Origin | None = None, marks: list[Mark] | None = None
    ) -> "Recorder":
        """Start a run at the seed or, given the `marks` that sum up its past, in the middle of a game."""
        frame_maker, origin = FrameMaker(session), origin or Origin()
        recorder = cls(session, *_new_run(session, frame_maker, file, origin, marks), frame_maker, origin.player)
        recorder._has_written = True
        return recorder

    @classmethod
    def rejoin(
        cls, session: Session, run: RunFile, fork: Path | None = None, why: Why = "taken_over"
    ) -> "Recorder | None":
        """Go on recording from the session's place in a run, or in a `fork`; None if it never came to that place."""
        part = run.stretch_at(session.commands).until(session.commands)
        outline = Outline(run.outline.header, part.summary())
        if (outline.summary.commands, outline.summary.hash) != (session.commands, session.hash):
            return None
        is_at_end = part.ends[-1] == run.tail.ends[-1] and not run.tail.is_damaged
        writer = RunWriter(run.file, part.ends[-1], run.size if is_at_end else None)
        recorder = cls(session, writer, outline, FrameMaker(session), PROGRAM)
        recorder._since_keyframe = len(part.records)
        if fork:
            recorder._append([Forked(why), Paused(outline.summary.ms, now())], fork)
        recorder._pending = [Resumed()]
        if outline.latest_rules.fingerprint != (rules := session.rules).fingerprint:
            recorder._pending += [
                RulesChanged(rules.fingerprint, rules.packs),
                _pending_keyframe(session, recorder._frame_maker),
            ]
        return recorder

    @property
    def file(self) -> Path:
        return self._writer.file

    @property
    def is_in_use_elsewhere(self) -> bool:
        return self._writer.is_in_use_elsewhere

    @property
    def ms(self) -> int:
        """The time played. It stands still while the game is closed, and once it is over."""
        return self.outline.summary.ms if self._session.outcome else self._elapsed()

    def attend(self, player: str) -> None:
        """Say that `player` sits at the game. Each command is then synced, and the clock is kept on closing."""
        self._player, self._is_attended = player, True

    def flag(self, reason: Reason) -> None:
        """Keep an unfinished run out of the records. If that cannot be written now, it goes with the next command."""
        if self._session.outcome or reason in self.outline.summary.flags or Flagged(reason) in self._pending:
            return
        with contextlib.suppress(WriteError):
            if self._writer.make_ready():
                self._append([Flagged(reason)])
                return
        self._pending.append(Flagged(reason))

    def keep(self) -> None:
        """Make sure that a file holds every command of this game. Raises `WriteError`."""
        if not (self._has_written or self._is_attended) or self._writer.make_ready():
            return
        if not self._writer.has_its_bytes:
            self._begin_again()
        elif not self._writer.is_in_its_file:
            self._append([Forked()], self._name_of_fork())

    def close(self) -> None:
        """Stop recording. The run ends on a keyframe, so that there is no tail to play under later rules."""
        self._session.recorder = None
        # Every command is in the run already, so a full disk loses only the seconds since the last.
        with contextlib.suppress(WriteError):
            self.keep()
            records: list[Body | PendingKeyframe] = []
            if self._is_attended and not self._session.outcome:
                records += [*self._pending, Paused(self._elapsed(), self._opened)]
            if self._needs_keyframe or (records and self._since_keyframe > MOST_RECORDS_A_STRETCH // 2):
                records.append(_pending_keyframe(self._session, FrameMaker(self._session)))
            if records and self._writer.make_ready():
                self._append(records)

    def _elapsed(self) -> int:
        return max(self.outline.summary.ms, int((time.monotonic() - self._started) * 1000))

    def _record(self, seat: str, command: dict[str, Any], news: list[News]) -> None:
        session, header = self._session, self.outline.header
        is_due = session.commands % KEYFRAME_EVERY == 0 or session.outcome is not None
        records = [*self._pending]
        if header.origin.player == PERSON != self._player and "program" not in self.outline.summary.flags:
            records.append(Flagged("program"))
        try:
            frame, marks = self._frame_maker.frame(news).deflated(), session.world.marks
            records.append(Played(seat, command, self._elapsed(), session.hash, frame, marks, session.outcome, now()))
            if is_due:
                self._frame_maker = FrameMaker(session)
                records.append(_pending_keyframe(session, self._frame_maker))
            if self._writer.make_ready():
                self._append(records)
            elif self._writer.has_its_bytes:
                self._append([Forked(), *records], self._name_of_fork())
            else:
                self._begin_again()
        except BaseException:
            self._frame_maker = FrameMaker(session)  # The old one has seen a frame that the film will not have.
            raise
        self._pending, self._needs_keyframe, self._has_written = [], not is_due, True

    def _begin_again(self) -> None:
        """Start a new run from this moment, as something has written over the old one."""
        session, frame_maker, outline = self._session, FrameMaker(self._session), self.outline
        marks = [marked.mark for marked in outline.summary.marks]
        self._writer, self.outline = _new_run(session, frame_maker, self._name_of_fork(), outline.header.origin, marks)
        self._frame_maker, self._pending, self._since_keyframe = frame_maker, [], 0

    def _name_of_fork(self) -> Path:
        return self._writer.name_of_fork(is_a_fork="loaded" in self.outline.summary.forks)

    def _append(self, records: list[Body | PendingKeyframe], fork: Path | None = None) -> None:
        data, summary = _encode_records(records, self.outline.summary, self._writer.length)
        if fork:
            self._writer = self._writer.forked(fork, data)
        else:
            self._writer.append(data, sync=self._is_attended)
        self.outline = Outline(self.outline.header, summary)
        self._since_keyframe = 0 if isinstance(records[-1], tuple) else self._since_keyframe + len(records)


def now() -> int:
    """Return the time as a run holds it."""
    return max(0, time.time_ns() // 1_000_000)


def _new_run(
    session: Session, frame_maker: FrameMaker, file: Path, origin: Origin, marks: list[Mark] | None
) -> tuple[RunWriter, Outline]:
    rules, world = session.rules, session.world
    start, marks = (None, world.marks) if marks is None else (session.commands, marks)
    about = rules.fingerprint, rules.packs, world.the(Setup), session.hash, marks, origin, rules.catalogue.edition
    header = Header(FORMAT, VERSION, *about, now(), start)
    first = framed(header)
    data, summary = _encode_records([_pending_keyframe(session, frame_maker)], Summary.of_start(header), len(first))
    return RunWriter.create(file, first + data), Outline(header, summary)


def keyframe_after(summary: Summary, at: int, frame: bytes, moment: bytes) -> Keyframe:
    packed = pack(summary.with_stop(at))
    check_size(len(packed), LARGEST_SUMMARY, "its summary")
    return Keyframe(at, deflated(packed), frame, moment)


def _pending_keyframe(session: Session, fresh_maker: FrameMaker) -> PendingKeyframe:
    moment = pack(session.moment())
    with _within_limits():
        check_size(len(moment), LARGEST_STATE, "its state")
    return fresh_maker.frame(session.log).deflated(), deflated(moment)


def _encode_records(records: list[Body | PendingKeyframe], summary: Summary, at: int) -> tuple[bytes, Summary]:
    data = b""
    with _within_limits():
        for given in records:
            record = keyframe_after(summary, at + len(data), *given) if isinstance(given, tuple) else given
            data, summary = data + framed(record), summary.after(record)
    return data, summary


@contextlib.contextmanager
def _within_limits() -> Iterator[None]:
    """Turn a `LimitError` into a `WriteError`, so that what could not be read back is not written."""
    try:
        yield
    except LimitError as error:
        raise WriteError(f"cannot record the game: {error}") from None
