"""The records of a run file, and their framing: length, CRC-32 of the length, msgpack, CRC-32 of the msgpack."""

import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal
from zlib import crc32

import msgspec

from engine.errors import LoadError
from engine.files.sealing import check_format, read_bytes
from engine.news import Mark, News
from engine.packs.loading import PackName
from engine.session import Moment
from engine.snapshots import pack, unpack
from engine.steps import Setup

FORMAT, VERSION = "run", 1
WORD = struct.Struct(">I")
LARGEST_FRAME = 64 * 2**20
PREFIX = 2 * WORD.size


class Record(msgspec.Struct, tag_field="record", forbid_unknown_fields=True):
    pass


class Origin(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the recorder says of how a run began. Nothing can prove it.

    `player` is `person`, `program`, or `bot:` and a name.
    """

    player: str = "program"
    seed: Literal["set", "random", "daily"] = "set"
    is_practice: bool = False


class Header(Record, tag="header"):
    """`wording` is a hash of all the texts that the film draws on."""

    format: str
    version: int
    fingerprint: str
    packs: tuple[PackName, ...]
    setup: Setup
    hash: bytes
    origin: Origin
    wording: str


class Frame(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """One frame of the film: how the players' view changed, the news, and the wording of ids not seen before."""

    changes: list[tuple[list[str | int], Any]]
    news: list[News] = []
    wording: dict[str, dict[str, str]] = {}

    def deflated(self) -> bytes:
        """As a record holds it: a tenth of the size, and not parsed until somebody watches."""
        return zlib.compress(msgspec.msgpack.encode(self), 3)

    @classmethod
    def inflated(cls, data: bytes) -> "Frame":
        try:
            return msgspec.convert(unpack(zlib.decompressobj().decompress(data, LARGEST_FRAME)), cls)
        except (zlib.error, msgspec.ValidationError) as error:
            raise LoadError(f"a frame of its film cannot be read: {error}") from None


class Opening(Record, tag="opening"):
    frame: bytes
    marks: list[Mark]


class Played(Record, tag="command", omit_defaults=True):
    """`ms` is time played so far."""

    seat: str
    command: dict[str, Any]
    ms: int
    hash: bytes
    frame: bytes
    marks: list[Mark] = []
    outcome: str | None = None


class Keyframe(Record, tag="keyframe"):
    """`moment` is a packed `Moment`, left as bytes so that reading a run does not pay for every one."""

    moment: bytes

    def unpacked(self) -> Moment:
        try:
            return msgspec.convert(unpack(self.moment), Moment)
        except msgspec.ValidationError as error:
            raise LoadError(f"a keyframe cannot be read: {error}") from None


class Forked(Record, tag="forked"):
    """From here the run differs from the one it was copied from."""

    why: Literal["loaded", "taken_over"] = "loaded"


class RulesChanged(Record, tag="rules"):
    """From here the run goes on under other rules."""

    fingerprint: str
    packs: tuple[PackName, ...]


Body = Opening | Played | Keyframe | Forked | RulesChanged


@dataclass(frozen=True, slots=True)
class Run:
    """`records[i]` ends at byte `ends[i]`. A torn last record is left out; anything worse sets `is_damaged`."""

    header: Header
    records: list[Body]
    ends: list[int]
    is_damaged: bool

    @property
    def played(self) -> list[Played]:
        return [record for record in self.records if isinstance(record, Played)]

    @property
    def frames(self) -> list[Opening | Played]:
        """One for the start, and one for each command."""
        return [record for record in self.records if isinstance(record, Opening | Played)]

    @property
    def latest_rules(self) -> Header | RulesChanged:
        return next((record for record in reversed(self.records) if isinstance(record, RulesChanged)), self.header)


def framed(record: Record) -> bytes:
    payload = pack(record)
    length = WORD.pack(len(payload))
    return length + WORD.pack(crc32(length)) + payload + WORD.pack(crc32(payload))


def is_run_file(file: Path) -> bool:
    """By its first bytes, whatever its name."""
    start = read_bytes(file)[:PREFIX]
    return start[WORD.size :] == WORD.pack(crc32(start[: WORD.size]))


def read_run(file: Path) -> Run:
    data = read_bytes(file)
    try:
        first, position = _read_record(data, 0)
    except LoadError:
        first, position = None, 0
    check_format(first, FORMAT, VERSION)
    try:
        header = msgspec.convert(first, Header)
    except msgspec.ValidationError as error:
        raise LoadError(f"its header cannot be read: {error}") from None
    records: list[Body] = []
    ends: list[int] = []
    try:
        while True:
            stored, position = _read_record(data, position)
            if stored is None:
                return Run(header, records, ends, is_damaged=False)
            records.append(msgspec.convert(stored, Body))
            ends.append(position)
    except (LoadError, msgspec.ValidationError):
        return Run(header, records, ends, is_damaged=True)


def _read_record(data: bytes, start: int) -> tuple[Any, int]:
    """None where the file ends, cleanly or in mid-record. The length has its own CRC, or damage would pass as that."""
    if len(data) < start + PREFIX:
        return None, start
    length, length_crc = struct.unpack_from(">II", data, start)
    if crc32(data[start : start + WORD.size]) != length_crc:
        raise LoadError("a record's length is damaged")
    end = start + PREFIX + length + WORD.size
    if len(data) < end:
        return None, start
    payload = data[start + PREFIX : end - WORD.size]
    if crc32(payload) != WORD.unpack_from(data, end - WORD.size)[0] or (stored := unpack(payload)) is None:
        raise LoadError("a record is damaged")
    return stored, end
