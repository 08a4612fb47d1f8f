"""Tells what kind of file some bytes are, by their beginning."""

import contextlib
import re
from typing import Any, NamedTuple

import msgpack

from engine.storage.runs.framing import is_prefix

HEAD_BYTES = 8192


class Kind(NamedTuple):
    name: str
    suffix: str


RUN, OTHER = Kind("a run", ".run"), Kind("other data", "")
_BY_FORMAT = {"save": Kind("a save", ".save"), "table": Kind("a table", ".table")}
_BY_START = {
    re.compile(rb"\x89PNG"): Kind("a picture", ".png"),
    re.compile(rb"GIF8[79]a"): Kind("an animation", ".gif"),
    re.compile(rb"\s*<!doctype html", re.IGNORECASE): Kind("a web page", ".htm"),
    re.compile(rb"(\xef\xbb\xbf)?<\?xml[^>]*>\s*<Run\b"): Kind("splits", ".lss"),
}


def kind_of(data: bytes) -> Kind:
    if is_prefix(data):
        return RUN
    found = next((kind for start, kind in _BY_START.items() if start.match(data)), OTHER)
    return _BY_FORMAT.get(str(first_entries(data).get("format")), found)


def first_entries(data: bytes) -> dict[str, Any]:
    """Return as many entries as can be made out at the start of a map, which may be damaged or of any later format."""
    unpacker, found = msgpack.Unpacker(max_buffer_size=HEAD_BYTES), {}
    unpacker.feed(data[:HEAD_BYTES])
    with contextlib.suppress(ValueError, TypeError, OverflowError, msgpack.UnpackException):
        for _ in range(unpacker.read_map_header()):
            key = unpacker.unpack()
            found[key] = unpacker.unpack()
    return found
