"""Writes a run file as a game is played, and picks a game up again from one."""

import itertools
import time
from pathlib import Path
from typing import Any

from engine.errors import EngineError, LoadError, WriteError
from engine.files.film import Camera
from engine.files.records import (
    FORMAT,
    VERSION,
    Forked,
    Header,
    Keyframe,
    Opening,
    Played,
    Record,
    RulesChanged,
    Run,
    framed,
)
from engine.files.sealing import replace_file
from engine.news import News
from engine.packs.loading import Rules
from engine.session import Session
from engine.snapshots import pack
from engine.steps import Setup

KEYFRAME_EVERY = 200


class Recorder:
    """Appends each command before it counts, so a killed game loses nothing.

    It owns the first `length` bytes of its file. If the file has gone on without it (an earlier save was loaded, or a
    second copy of the game is playing), it copies those bytes to a new file and goes on there, so no run is harmed.
    """

    def __init__(self, session: Session, file: Path, length: int, ms: int = 0) -> None:
        self.file = file.absolute()
        self._session, self._length = session, length
        self._started = time.monotonic() - ms / 1000
        self._camera = Camera(session)
        self._pending: list[Record] = []
        self._keyframe_at = session.commands
        session.recorder = self._record

    @classmethod
    def begin(cls, session: Session, file: Path) -> "Recorder":
        rules = session.rules
        header = Header(FORMAT, VERSION, rules.fingerprint, rules.packs, session.world.the(Setup), session.hash)
        recorder = cls(session, file, 0)
        start = (header, Opening(recorder._camera.frame(session.log)), Keyframe(pack(session.moment())))
        data = b"".join(map(framed, start))
        replace_file(file, data)
        recorder._length = len(data)
        return recorder

    @classmethod
    def rejoin(cls, session: Session, file: Path, run: Run) -> "Recorder | None":
        """Go on recording from the session's place in a run; None if the run never came to that place."""
        commands, running_hash, ms, length, fingerprint = 0, run.header.hash, 0, 0, run.header.fingerprint
        for record, end in zip(run.records, run.ends, strict=True):
            if isinstance(record, Played):
                if commands == session.commands:
                    break
                commands, running_hash, ms = commands + 1, record.hash, record.ms
            elif isinstance(record, RulesChanged):
                fingerprint = record.fingerprint
            length = end
        if (commands, running_hash) != (session.commands, session.hash) or not length:
            return None
        recorder = cls(session, file, length, ms)
        if length == run.ends[-1] and not run.is_damaged:
            recorder._cut_torn_tail()
        if fingerprint != session.rules.fingerprint:
            changed = RulesChanged(session.rules.fingerprint, session.rules.packs)
            recorder._pending = [changed, Keyframe(pack(session.moment()))]
        return recorder

    def close(self) -> None:
        """End on a keyframe: with no tail to play, the game can be continued even under later rules."""
        self._session.recorder = None
        if self._keyframe_at != self._session.commands:
            self._append([Keyframe(pack(self._session.moment()))])

    def _record(self, seat: str, command: dict[str, Any], news: list[News]) -> None:
        session = self._session
        ms = int((time.monotonic() - self._started) * 1000)
        is_due = session.commands % KEYFRAME_EVERY == 0 or session.outcome is not None
        records: list[Record] = [Played(seat, command, ms, session.hash, self._camera.frame(news, is_whole=is_due))]
        if is_due:
            records.append(Keyframe(pack(session.moment())))
        try:
            self._append(records)
        except WriteError:
            self._camera = Camera(session)
            raise
        if is_due:
            self._keyframe_at = session.commands

    def _append(self, records: list[Record]) -> None:
        data = b"".join(map(framed, [*self._pending, *records]))
        try:
            if self.file.stat().st_size != self._length:
                self._fork()
            with self.file.open("r+b", buffering=0) as stream:
                stream.seek(self._length)
                try:
                    left = memoryview(data)
                    while left:
                        left = left[stream.write(left) :]
                except OSError:
                    stream.truncate(self._length)
                    raise
        except OSError as error:
            raise WriteError(f"cannot write {self.file}: {error.strerror}") from None
        self._length += len(data)
        self._pending = []

    def _fork(self) -> None:
        names = (self.file.with_stem(f"{self.file.stem}-{number}") for number in itertools.count(2))
        fork = next(name for name in names if not name.exists())
        data = self.file.read_bytes()[: self._length] + framed(Forked())
        replace_file(fork, data)
        self.file, self._length = fork, len(data)

    def _cut_torn_tail(self) -> None:
        try:
            if self.file.stat().st_size > self._length:
                with self.file.open("r+b") as stream:
                    stream.truncate(self._length)
        except OSError:
            pass  # The next command forks the run, or reports that nothing can be written.


def session_at_end(run: Run, rules: Rules) -> Session:
    """Load the last keyframe and play the commands after it."""
    keyframes = [index for index, record in enumerate(run.records) if isinstance(record, Keyframe)]
    if not keyframes:
        raise LoadError("it is cut off before its first keyframe")
    keyframe, *tail = run.records[keyframes[-1] :]
    assert isinstance(keyframe, Keyframe)
    session = Session.resume(rules, keyframe.unpacked())
    for record in tail:
        if isinstance(record, Played):
            try:
                session.apply(record.command, record.seat)
            except EngineError as error:
                raise LoadError(f"its command {session.commands + 1} cannot be played: {error}") from None
            if session.hash != record.hash:
                raise LoadError(f"its command {session.commands} has another result under these rules")
    return session
