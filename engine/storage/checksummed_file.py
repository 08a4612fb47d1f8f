"""Files that are one checksummed msgpack map."""

import contextlib
import os
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path
from typing import Any, BinaryIO

from engine.ecs.snapshots import pack, plain
from engine.errors import LoadError, NewerFileError
from engine.storage.file_kinds import first_entries
from engine.storage.limits import MEGABYTE, check_size, decoded
from engine.storage.writing import replace_file

CHECKSUM_BYTES = 16
LARGEST_CHECKSUMMED = 256 * MEGABYTE


@contextlib.contextmanager
def reading(file: Path, limit: int) -> Iterator[tuple[BinaryIO, int]]:
    """Give an open file and its size. Raises `LoadError`, also for a pipe or a device, which might never end."""
    try:
        if not file.is_file():
            raise LoadError("it cannot be read: " + ("it is not a file" if file.exists() else "there is no such file"))
        with file.open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            check_size(size, limit, "it")
            yield stream, size
    except OSError as error:
        raise LoadError(f"it cannot be read: {error.strerror}") from None


def check_format(data: bytes, name: str, version: int) -> None:
    check_version(first_entries(data), name, version)


def check_version(found: dict[str, Any], name: str, version: int) -> None:
    if found.get("format") != name or type(found.get("version")) is not int or found["version"] < 1:
        raise LoadError(f"it is damaged, or is not a {name} file")
    if found["version"] > version:
        raise NewerFileError(f"it is of format version {found['version']}, from a newer game; this one reads {version}")


def read_checksummed(file: Path, name: str, version: int) -> dict[str, Any]:
    stored = decoded(read_checked_bytes(file, name, version, LARGEST_CHECKSUMMED), dict[str, Any], "it")
    return {key: value for key, value in stored.items() if key not in ("format", "version", "checksum")}


def write_checksummed(file: Path, name: str, version: int, body: object) -> None:
    replace_file(file, with_checksum(name, version, plain(body)))


def read_checked_bytes(file: Path, name: str, version: int, limit: int) -> bytes:
    """Return a file's bytes once its format and its checksum are checked. Raises `LoadError`."""
    with reading(file, limit) as (stream, size):
        data = stream.read(size)
    check_format(data, name, version)
    if data[-CHECKSUM_BYTES:] != _checksum(memoryview(data)[:-CHECKSUM_BYTES]):
        raise LoadError("it is damaged: its checksum does not match")
    return data


def with_checksum(name: str, version: int, body: dict[str, Any]) -> bytes:
    """Pack a map whose last value is the checksum of all the bytes before it."""
    data = pack({"format": name, "version": version, **body, "checksum": bytes(CHECKSUM_BYTES)})[:-CHECKSUM_BYTES]
    return data + _checksum(data)


def _checksum(data: bytes | memoryview) -> bytes:
    return blake2b(data, digest_size=CHECKSUM_BYTES).digest()
