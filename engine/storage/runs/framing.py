"""A record on disk: its length, the CRC-32 of the length, msgpack, and the CRC-32 of the msgpack."""

import struct
from typing import BinaryIO
from zlib import crc32

from engine.ecs.snapshots import pack
from engine.errors import LoadError
from engine.storage.limits import LARGEST_STATE, check_size

WORD = struct.Struct(">I")
PREFIX = struct.Struct(">II")


def framed(record: object) -> bytes:
    return framed_bytes(pack(record))


def framed_bytes(payload: bytes) -> bytes:
    length = WORD.pack(len(payload))
    return length + WORD.pack(crc32(length)) + payload + WORD.pack(crc32(payload))


def is_prefix(start: bytes) -> bool:
    return start[WORD.size : PREFIX.size] == WORD.pack(crc32(start[: WORD.size]))


def next_payload(stream: BinaryIO) -> bytes | None:
    """Read the next record, or return None where the file ends, cleanly or in mid-record.

    The length has its own CRC, or damage to it would pass for the end.
    """
    if len(prefix := stream.read(PREFIX.size)) < PREFIX.size:
        return None
    length, length_crc = PREFIX.unpack(prefix)
    if crc32(prefix[: WORD.size]) != length_crc:
        raise LoadError("a record's length is damaged")
    check_size(length, LARGEST_STATE, "a record")
    payload, crc = stream.read(length), stream.read(WORD.size)
    if len(crc) < WORD.size:
        return None
    if crc != WORD.pack(crc32(payload)):
        raise LoadError("a record is damaged")
    return payload
