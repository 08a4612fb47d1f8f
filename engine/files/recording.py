"""Writes a run file as a game is played."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engine.errors import LimitError, WriteError
from engine.files.film import Camera
from engine.files.framing import framed
from engine.files.limits import LARGEST_STATE, LARGEST_SUMMARY, check_size, deflated
from engine.files.records import (
    FORMAT,
    VERSION,
    Body,
    Forked,
    Header,
    Keyframe,
    Origin,
    Outline,
    Played,
    RulesChanged,
    Summary,
)
from engine.files.run_writer import RunWriter
from engine.files.runs import RunFile
from engine.news import News
from engine.session import Session
from engine.snapshots import pack
from engine.steps import Setup

KEYFRAME_EVERY = 200
Shot = tuple[bytes, bytes]
"""The frame and the moment of a keyframe that has no place in the file yet."""


class Recorder:
    """Appends each command before it counts, so a killed game loses nothing.

    If the file has gone on without it (an earlier save was loaded, or a second copy of the game is playing), it copies
    its own part to a new file and goes on there, so no run is harmed. Until the first command it writes nothing.
    """

    def __init__(self, session: Session, writer: RunWriter, outline: Outline, camera: Camera) -> None:
        self.outline = outline
        self._session, self._writer, self._camera = session, writer, camera
        self._started = time.monotonic() - outline.summary.ms / 1000
        self._pending: list[Body | Shot] = []
        self._has_tail = False
        session.recorder = self._record

    @classmethod
    def begin(cls, session: Session, file: Path, origin: Origin | None = None) -> "Recorder":
        rules, world, camera = session.rules, session.world, Camera(session)
        about = rules.fingerprint, rules.packs, world.the(Setup), session.hash, world.marks, origin or Origin()
        header = Header(FORMAT, VERSION, *about, rules.catalogue.edition)
        start = framed(header)
        data, summary = _written([_shot(session, camera)], Summary.of_start(header), len(start))
        return cls(session, RunWriter.create(file, start + data), Outline(header, summary), camera)

    @classmethod
    def rejoin(cls, session: Session, run: RunFile, take_over_as: Path | None = None) -> "Recorder | None":
        """Go on recording from the session's place in a run; None if the run never came to that place."""
        part = run.stretch_at(session.commands).until(session.commands)
        outline = Outline(run.outline.header, part.summary())
        if (outline.summary.commands, outline.summary.hash) != (session.commands, session.hash):
            return None
        is_at_end = part.ends[-1] == run.tail.ends[-1] and not run.tail.is_damaged
        writer = RunWriter(run.file, part.ends[-1], run.size if is_at_end else None)
        recorder = cls(session, writer, outline, Camera(session))
        if take_over_as:
            recorder._append([Forked("taken_over")], take_over_as)
        if outline.latest_rules.fingerprint != (rules := session.rules).fingerprint:
            recorder._pending = [RulesChanged(rules.fingerprint, rules.packs), _shot(session, recorder._camera)]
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

    def close(self) -> None:
        """End on a keyframe: with no tail to play, the game can be continued even under later rules."""
        self._session.recorder = None
        # Every command is in the run already, so a full disk loses nothing here.
        with contextlib.suppress(WriteError):
            if self._has_tail and not self._writer.must_fork:
                self._append([_shot(self._session, Camera(self._session))])

    def _elapsed(self) -> int:
        return max(self.outline.summary.ms, int((time.monotonic() - self._started) * 1000))

    def _record(self, seat: str, command: dict[str, Any], news: list[News]) -> None:
        session = self._session
        is_due = session.commands % KEYFRAME_EVERY == 0 or session.outcome is not None
        try:
            frame = self._camera.frame(news).deflated()
            played = Played(seat, command, self._elapsed(), session.hash, frame, session.world.marks, session.outcome)
            records: list[Body | Shot] = [*self._pending, played]
            if is_due:
                self._camera = Camera(session)
                records.append(_shot(session, self._camera))
            if self._writer.must_fork:
                is_a_fork = "loaded" in self.outline.summary.forks
                self._append([Forked(), *records], self._writer.name_of_fork(is_a_fork=is_a_fork))
            else:
                self._append(records)
        except BaseException:
            self._camera = Camera(session)  # The old one has seen a frame that the film will not have.
            raise
        self._pending, self._has_tail = [], not is_due

    def _append(self, records: list[Body | Shot], fork: Path | None = None) -> None:
        data, summary = _written(records, self.outline.summary, self._writer.length)
        if fork:
            self._writer = self._writer.forked(fork, data)
        else:
            self._writer.append(data)
        self.outline = Outline(self.outline.header, summary)


def keyframe_after(summary: Summary, at: int, frame: bytes, moment: bytes) -> Keyframe:
    packed = pack(summary.with_stop(at))
    check_size(len(packed), LARGEST_SUMMARY, "its summary")
    return Keyframe(at, deflated(packed), frame, moment)


def _shot(session: Session, fresh_camera: Camera) -> Shot:
    moment = pack(session.moment())
    with _within_limits():
        check_size(len(moment), LARGEST_STATE, "its state")
    return fresh_camera.frame(session.log).deflated(), deflated(moment)


def _written(records: list[Body | Shot], summary: Summary, at: int) -> tuple[bytes, Summary]:
    data = b""
    with _within_limits():
        for given in records:
            record = keyframe_after(summary, at + len(data), *given) if isinstance(given, tuple) else given
            data, summary = data + framed(record), summary.after(record)
    return data, summary


@contextlib.contextmanager
def _within_limits() -> Iterator[None]:
    """What could not be read back is not written."""
    try:
        yield
    except LimitError as error:
        raise WriteError(f"cannot record the game: {error}") from None
