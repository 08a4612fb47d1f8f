"""Writes a run file as a game is played, and picks a game up again from one."""

import itertools
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import structs

from engine.errors import EngineError, LoadError, WriteError
from engine.files.film import Camera, wording_hash
from engine.files.records import (
    FORMAT,
    VERSION,
    Body,
    Forked,
    Header,
    Keyframe,
    Opening,
    Origin,
    Played,
    RulesChanged,
    Run,
    framed,
    read_run,
)
from engine.files.sealing import read_bytes, replace_file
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

    def __init__(self, session: Session, file: Path, so_far: Run, length: int, ms: int = 0) -> None:
        self.outline = Run(so_far.header, [], [], is_damaged=False)
        """The run without its keyframes and its film."""
        self._keep(so_far.records)
        self.file = file.absolute()
        self._session, self._length = session, length
        self._started, self._last_ms = time.monotonic() - ms / 1000, ms
        self._camera = Camera(session)
        self._pending: list[Body] = []
        self._keyframe_at = session.commands
        session.recorder = self._record

    @classmethod
    def begin(cls, session: Session, file: Path, origin: Origin | None = None) -> "Recorder":
        rules = session.rules
        setup, wording = session.world.the(Setup), wording_hash(rules.catalogue)
        header = Header(
            FORMAT, VERSION, rules.fingerprint, rules.packs, setup, session.hash, origin or Origin(), wording
        )
        recorder = cls(session, file, Run(header, [], [], is_damaged=False), 0)
        opening = Opening(recorder._camera.frame(session.log), session.world.marks)
        data = b"".join(map(framed, (header, opening, Keyframe(pack(session.moment())))))
        recorder._keep([opening])
        replace_file(file, data)
        recorder._length = len(data)
        return recorder

    @classmethod
    def rejoin(cls, session: Session, file: Path, run: Run, take_over_as: Path | None = None) -> "Recorder | None":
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
        recorder = cls(session, file, replace(run, records=run.records[: run.ends.index(length) + 1]), length, ms)
        if take_over_as:
            recorder._fork(take_over_as, Forked("taken_over"))
        elif length == run.ends[-1] and not run.is_damaged:
            recorder._cut_torn_tail()
        if fingerprint != session.rules.fingerprint:
            changed = RulesChanged(session.rules.fingerprint, session.rules.packs)
            recorder._pending = [changed, Keyframe(pack(session.moment()))]
        return recorder

    @classmethod
    def rejoin_from_save(cls, session: Session, save_file: Path, run: str | None) -> "Recorder | None":
        """`run` is as the save names it. A save without its run still plays, unrecorded."""
        if run is None or not (file := save_file.parent / run).is_file():
            return None
        try:
            return cls.rejoin(session, file, read_run(file))
        except LoadError:
            return None

    @property
    def ms(self) -> int:
        """The time played. It stands still while the game is closed, and once it is over."""
        return self._last_ms if self._session.outcome else int((time.monotonic() - self._started) * 1000)

    def close(self) -> None:
        """End on a keyframe: with no tail to play, the game can be continued even under later rules."""
        self._session.recorder = None
        if self._keyframe_at != self._session.commands:
            self._append([Keyframe(pack(self._session.moment()))])

    def _record(self, seat: str, command: dict[str, Any], news: list[News]) -> None:
        session = self._session
        ms = max(self._last_ms, int((time.monotonic() - self._started) * 1000))
        is_due = session.commands % KEYFRAME_EVERY == 0 or session.outcome is not None
        frame = self._camera.frame(news, is_whole=is_due)
        records: list[Body] = [Played(seat, command, ms, session.hash, frame, session.world.marks, session.outcome)]
        if is_due:
            records.append(Keyframe(pack(session.moment())))
        try:
            self._append(records)
        except WriteError:
            self._camera = Camera(session)
            raise
        self._last_ms = ms
        if is_due:
            self._keyframe_at = session.commands

    def _append(self, records: list[Body]) -> None:
        data = b"".join(map(framed, [*self._pending, *records]))
        try:
            if self.file.stat().st_size != self._length:
                names = (self.file.with_stem(f"{self.file.stem}-{number}") for number in itertools.count(2))
                self._fork(next(name for name in names if not name.exists()), Forked())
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
        self._keep([*self._pending, *records])
        self._pending = []

    def _keep(self, records: list[Body]) -> None:
        for record in records:
            if not isinstance(record, Keyframe):
                has_frame = isinstance(record, Opening | Played)
                self.outline.records.append(structs.replace(record, frame=b"") if has_frame else record)

    def _fork(self, fork: Path, why: Forked) -> None:
        data = read_bytes(self.file)[: self._length] + framed(why)
        replace_file(fork, data)
        self.file, self._length = fork.absolute(), len(data)
        self._keep([why])

    def _cut_torn_tail(self) -> None:
        try:
            if self.file.stat().st_size > self._length:
                with self.file.open("r+b") as stream:
                    stream.truncate(self._length)
        except OSError:
            pass  # The next command forks the run, or reports that nothing can be written.


def session_at(run: Run, rules: Rules, commands: int) -> Session:
    """As it stood after so many commands."""
    played = [index for index, record in enumerate(run.records) if isinstance(record, Played)]
    return session_at_end(
        replace(run, records=run.records[: played[commands]]) if commands < len(played) else run, rules
    )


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
