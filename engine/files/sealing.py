"""Files that are one checksummed msgpack map, and are replaced whole or not at all."""

import os
import shutil
from hashlib import blake2b
from pathlib import Path
from typing import Any

from engine.errors import LoadError, WriteError
from engine.snapshots import pack, plain, unpack

PREVIOUS = ".previous"


def previous_of(file: Path) -> Path:
    return file.with_name(file.name + PREVIOUS)


def read_bytes(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except (OSError, ValueError) as error:
        raise LoadError(f"it cannot be read: {getattr(error, 'strerror', error)}") from None


def check_format(found: Any, name: str, version: int) -> None:
    if not isinstance(found, dict) or found.get("format") != name or type(found.get("version")) is not int:
        raise LoadError(f"it is not a {name} file")
    if found["version"] > version:
        raise LoadError(f"it is of format version {found['version']}, from a newer game; this one reads {version}")


def read_sealed(file: Path, name: str, version: int) -> dict[str, Any]:
    data = read_bytes(file)
    try:
        stored = unpack(data)
    except LoadError:
        raise LoadError(f"it is damaged, or is not a {name} file") from None
    check_format(stored, name, version)
    checksum = stored.pop("checksum", None)
    try:
        is_whole = checksum == _checksum(stored)
    except (TypeError, ValueError, RecursionError):
        is_whole = False
    if not is_whole:
        raise LoadError("it is damaged: its checksum does not match")
    return {key: value for key, value in stored.items() if key not in ("format", "version")}


def write_sealed(file: Path, name: str, version: int, body: object, *, keep: bool = True) -> None:
    stored = {"format": name, "version": version, **plain(body)}
    replace_file(file, pack({**stored, "checksum": _checksum(stored)}), keep=keep)


def replace_file(file: Path, data: bytes, *, keep: bool = True) -> None:
    """With `keep`, what the file held stays beside it as `NAME.previous`."""
    temporary = file.parent / f".{file.name}.{os.getpid()}.tmp"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            if keep and file.is_file():
                shutil.copyfile(file, temporary)
                temporary.replace(previous_of(file))
            with temporary.open("wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            temporary.replace(file)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise WriteError(f"cannot write {file}: {error.strerror}") from None


def _checksum(stored: dict[str, Any]) -> bytes:
    return blake2b(pack(stored), digest_size=16).digest()
