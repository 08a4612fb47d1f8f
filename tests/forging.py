"""Runs and saves that were tampered with by somebody who made every checksum and summary good again."""

import msgpack

from engine.storage.checksummed_file import with_checksum
from engine.storage.runs.framing import framed
from engine.storage.runs.recording import keyframe_after
from engine.storage.runs.records import Keyframe, Summary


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
