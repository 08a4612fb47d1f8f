"""How much a save or a run may hold, and decoding that keeps within it. docs/files.md gives real sizes beside these."""

import zlib
from bisect import bisect_left
from functools import cache
from typing import Any, TypeVar, cast

import msgpack
import msgspec

from engine.errors import LimitError, LoadError

T = TypeVar("T")
MEGABYTE = 2**20
LARGEST_RUN = 1024 * MEGABYTE
LARGEST_STRETCH = 64 * MEGABYTE
"""From one keyframe to the next."""
LARGEST_STATE = 16 * MEGABYTE
"""A save, a record, or a keyframe's moment once inflated."""
LARGEST_FRAME = 4 * MEGABYTE
LARGEST_SUMMARY = 4 * MEGABYTE
MOST_RECORDS_A_STRETCH = 1000
MOST_COMMANDS = 1_000_000
DEEPEST = 100
_ARRAY_OF_ONE, _NIL = b"\x91", b"\xc0"


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise LimitError(f"{what} is larger than the limit of {limit // MEGABYTE} MB")


def deflated(data: bytes) -> bytes:
    return zlib.compress(data, 1)


def inflated(data: bytes, limit: int, what: str) -> bytes:
    inflater = zlib.decompressobj()
    try:
        whole = inflater.decompress(data, limit + 1)
    except zlib.error:
        raise LoadError(f"{what} is damaged") from None
    check_size(len(whole), limit, what)
    if not inflater.eof or inflater.unused_data:
        raise LoadError(f"{what} is damaged")
    return whole


def decoded(data: bytes, kind: type[T], what: str) -> T:
    """Decode msgpack, or raise `LoadError`. It is skimmed first, so that no memory is taken for false lengths."""
    try:
        _skim(data, _room_for_nesting() - DEEPEST)
        value: T = _decoder(cast(Any, kind)).decode(data)
    except msgpack.StackError:
        raise LimitError(f"{what} is nested deeper than the limit of {DEEPEST}") from None
    except msgspec.ValidationError as error:
        raise LoadError(f"{what} cannot be read: {error!s:.200}") from None
    except (ValueError, TypeError, OverflowError, msgspec.DecodeError, msgpack.UnpackException):
        raise LoadError(f"{what} is damaged") from None
    return value


@cache
def _decoder(kind: Any) -> "msgspec.msgpack.Decoder[Any]":
    return msgspec.msgpack.Decoder(kind)


def _skim(data: bytes, wrappings: int) -> None:
    """Walk over the data. msgpack's limit on nesting is fixed, so arrays around it use up all but `DEEPEST`."""
    unpacker = msgpack.Unpacker(max_buffer_size=wrappings + len(data) + 1)
    unpacker.feed(_ARRAY_OF_ONE * wrappings)
    unpacker.feed(data)
    unpacker.skip()


@cache
def _room_for_nesting() -> int:
    def is_too_deep(depth: int) -> bool:
        try:
            _skim(_NIL, depth)
        except msgpack.StackError:
            return True
        return False

    return bisect_left(range(2**14), True, key=is_too_deep) - 1
