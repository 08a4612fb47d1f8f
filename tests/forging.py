"""Runs and saves that were tampered with by somebody who made every checksum and summary good again."""

import itertools

import msgpack
from msgspec.structs import replace

from engine.storage.checksummed_file import with_checksum
from engine.storage.runs.framing import framed
from engine.storage.runs.recording import keyframe_after
from engine.storage.runs.records import Keyframe, Origin, Played, Summary


def forged_run(header, records):
    data, summary = bytearray(framed(header)), Summary.of_start(header)
    for record in records:
        if isinstance(record, Keyframe):
            record = keyframe_after(summary, len(data), record.frame, record.moment)
        data += framed(record)
        summary = summary.after(record)
    return bytes(data)


def forged_save(data, change):
    """`change` alters the save's map in place."""
    stored = msgpack.unpackb(data)
    change(stored)
    stored.pop("checksum", None)
    return with_checksum(stored.pop("format", None), stored.pop("version", None), stored)


def retimed(run, ms_a_command, **origin):
    """The run as a person's who gave a command every so many milliseconds. `time` is when it began."""
    header = replace(run.header, time=origin.pop("time", run.header.time), origin=Origin("person", **origin))
    counts = itertools.count(1)
    records = [replace(one, ms=ms_a_command * next(counts)) if isinstance(one, Played) else one for one in run.records]
    return forged_run(header, records)
