"""Reads a run file: whole, to verify it, or a stretch at a time, which takes no longer in a long run."""

import contextlib
from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, cast

from engine.ecs.snapshots import pack
from engine.errors import LimitError, LoadError
from engine.storage.checksummed_file import check_format, reading
from engine.storage.limits import LARGEST_RUN, LARGEST_STRETCH, MEGABYTE, MOST_RECORDS_A_STRETCH, check_size, decoded
from engine.storage.runs.framing import PREFIX, is_prefix, next_payload
from engine.storage.runs.records import (
    FORMAT,
    VERSION,
    Body,
    Header,
    Keyframe,
    KeyframePosition,
    Outline,
    Played,
    Summary,
)
from engine.values.frozen import frozen

KEYFRAME_SIGNATURE = pack(Keyframe(0, b"", b"", b"")).partition(b"at")[0]
"""What the msgpack of every keyframe begins with."""
MOST_FALSE_SIGNATURES = 16


@frozen
class Run:
    """A run file, read whole.

    `records[i]` ends at byte `ends[i]`. A torn last record is left out; anything worse sets `is_damaged`.
    """

    outline: Outline
    records: list[Body]
    ends: list[int]
    is_damaged: bool

    @property
    def header(self) -> Header:
        return self.outline.header

    @property
    def played(self) -> list[Played]:
        return [record for record in self.records if isinstance(record, Played)]


@frozen
class Stretch:
    """A keyframe and the records up to the next one. `records[i]` ends at byte `ends[i]`."""

    stop: KeyframePosition
    records: list[Body]
    ends: list[int]
    is_damaged: bool

    @property
    def keyframe(self) -> Keyframe:
        return cast(Keyframe, self.records[0])

    @property
    def played(self) -> list[Played]:
        return [record for record in self.records if isinstance(record, Played)]

    def until(self, commands: int) -> "Stretch":
        """Return the stretch without the commands after that one."""
        played = [index for index, record in enumerate(self.records) if isinstance(record, Played)]
        if not (later := played[max(0, commands - self.stop.command) :]):
            return self
        return Stretch(self.stop, self.records[: later[0]], self.ends[: later[0]], is_damaged=False)

    def summary(self) -> Summary:
        """Return the summary of the run up to the end of this stretch."""
        summary = self.keyframe.summed_up()
        summary.check_place_of(self.keyframe, self.stop.at)
        for record in self.records[1:]:
            summary = summary.after(record)
        return summary


class RunFile:
    """A run file that is read a stretch at a time.

    Opening it reads the header, the last keyframe and what follows that. Everything here raises `LoadError`.
    """

    def __init__(self, file: Path) -> None:
        self.file = file.absolute()
        with reading(file, LARGEST_RUN) as (stream, self.size):
            header = _read_header(stream)
            self.tail = _read_stretch(stream, _last_keyframe(stream, self.size), is_last=True)
        self.outline = Outline(header, self.tail.summary())
        if self.outline.summary.stops[0].command != self.outline.first:
            raise LoadError("a keyframe is out of its place")

    def stretch_at(self, command: int) -> Stretch:
        """Return the stretch from the last keyframe that is not after that command."""
        stops = self.outline.summary.stops
        stop = stops[max(0, bisect_right(stops, command, key=lambda stop: stop.command) - 1)]
        if stop == self.tail.stop:
            return self.tail
        with reading(self.file, LARGEST_RUN) as (stream, _):
            return _read_stretch(stream, stop, is_last=False)

    def is_whole_before_tail(self) -> bool:
        """Return whether the checksums hold up to the last keyframe. Nothing else here reads the whole file."""
        with reading(self.file, LARGEST_RUN) as (stream, _), contextlib.suppress(LoadError):
            for _ in range(len(self.outline.summary.stops) * MOST_RECORDS_A_STRETCH):
                if stream.tell() >= self.tail.stop.at or next_payload(stream) is None:
                    break
            return stream.tell() == self.tail.stop.at
        return False


def is_run_file(file: Path) -> bool:
    """Return whether a file's first bytes are those of a run, whatever its name."""
    with reading(file, LARGEST_RUN) as (stream, _):
        return is_prefix(stream.read(PREFIX.size))


def read_run(file: Path) -> Run:
    """Read a whole run. A keyframe that does not sum up the records before it counts as damage."""
    records: list[Body] = []
    ends: list[int] = []
    with reading(file, LARGEST_RUN) as (stream, size):
        header = _read_header(stream)
        summary, first = Summary.of_start(header), stream.tell()
        at = first
        try:
            for record, end in _records(stream):
                later = summary.after(record)
                if isinstance(record, Keyframe) and (record.at, record.summed_up()) != (at, later):
                    raise LoadError("a keyframe sums up another run")
                records.append(record)
                ends.append(end)
                summary, at = later, end
            stream.seek(first)
            if summary.stops and _last_keyframe(stream, size) != summary.stops[-1]:
                raise LoadError("a keyframe is hidden inside a record, where only those who watch would find it")
        except LimitError:
            raise
        except LoadError:
            return Run(Outline(header, summary), records, ends, is_damaged=True)
    return Run(Outline(header, summary), records, ends, is_damaged=False)


def _read_header(stream: BinaryIO) -> Header:
    try:
        payload = next_payload(stream) or b""
    except LoadError:
        payload = b""
    check_format(payload, FORMAT, VERSION)
    return decoded(payload, Header, "its header")


def _records(stream: BinaryIO) -> Iterator[tuple[Body, int]]:
    """Yield the records from a keyframe on, each with the byte at which it ends."""
    count, start = 0, stream.tell()
    while (payload := next_payload(stream)) is not None:
        record: Body = decoded(payload, cast(Any, Body), "a record")
        if isinstance(record, Keyframe):
            count, start = 0, stream.tell()
        elif not count:
            raise LoadError("it does not begin with a keyframe")
        if (count := count + 1) > MOST_RECORDS_A_STRETCH:
            raise LimitError(f"it has more than the limit of {MOST_RECORDS_A_STRETCH} records with no keyframe")
        check_size((end := stream.tell()) - start, LARGEST_STRETCH, "its part between two keyframes")
        yield record, end


def _read_stretch(stream: BinaryIO, stop: KeyframePosition, *, is_last: bool) -> Stretch:
    records: list[Body] = []
    ends: list[int] = []
    is_damaged = False
    stream.seek(stop.at)
    try:
        for record, end in _records(stream):
            if records and isinstance(record, Keyframe):
                is_damaged = is_last  # Had it been sound, it would have been taken for the last.
                break
            records.append(record)
            ends.append(end)
    except LimitError:
        raise
    except LoadError:
        is_damaged = True
    if not records:
        raise LoadError(f"it is damaged after command {stop.command}")
    return Stretch(stop, records, ends, is_damaged)


def _last_keyframe(stream: BinaryIO, size: int) -> KeyframePosition:
    """Find the last sound keyframe, searching from the end.

    A keyframe says where it is, so nothing else passes for one.
    """
    first = stream.tell()
    for at in chain(islice(_signatures_backwards(stream, first, size), MOST_FALSE_SIGNATURES), [first]):
        try:
            stream.seek(at)
            keyframe = decoded(next_payload(stream) or b"", Keyframe, "a keyframe")
            summary = keyframe.summed_up()
            summary.check_place_of(keyframe, at)
            return summary.stops[-1]
        except LimitError:
            raise
        except LoadError:
            continue
    raise LoadError("it is cut off or damaged before its first keyframe ends")


def _signatures_backwards(stream: BinaryIO, first: int, end: int) -> Iterator[int]:
    while end > first:
        start = max(first, end - MEGABYTE // 4)
        stream.seek(start)
        block = stream.read(end - start + PREFIX.size + len(KEYFRAME_SIGNATURE) - 1)
        found = len(block)
        while (found := block.rfind(KEYFRAME_SIGNATURE, PREFIX.size, found)) >= 0:
            yield start + found - PREFIX.size
        end = start
