"""Unpacking a zip that anybody may have made."""

import io
import re
import tempfile
import zipfile
import zlib
from hashlib import blake2b
from pathlib import Path

from engine.errors import PackError, Problem
from engine.packs.limits import DEEPEST_FOLDER, LARGEST_PACK, MOST_FILES, size_in_words
from engine.packs.sources import read_at_most

MAC_LEFTOVERS = "__MACOSX"
LISTED_FILE = b"PK\1\2"
# The other methods unpack a whole block at once, however large it turns out to be.
BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
UNPORTABLE_NAME = re.compile(r'[<>:"|?*\0-\x1f]|[. ]$|^$|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)', re.IGNORECASE)
FAULTS = (OSError, ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error)


def unpacked(file: Path, cache_folder: Path) -> Path:
    """The folder bears the zip's name, so that a mistake's place is known at a glance. Raises `PackError`."""
    data = read_at_most(file, LARGEST_PACK)
    folder = cache_folder / "unpacked" / blake2b(data, digest_size=8).hexdigest() / file.name
    try:
        if not folder.is_dir():
            _unpack(_opened(data), folder)
    except FAULTS as error:
        raise PackError([Problem(str(file), 1, f"cannot be unpacked: {error or 'it ends too soon'}")]) from None
    return folder


def _opened(data: bytes) -> zipfile.ZipFile:
    """Where a zip does not say that its names are UTF-8, macOS has written them so and Russian Windows in cp866."""
    # Counted before the list is read, which for a million names takes long. A Mac adds a file of its own to each.
    if data.count(LISTED_FILE) > 2 * MOST_FILES:
        raise ValueError(f"it holds more than {MOST_FILES} files")
    try:
        return zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(io.BytesIO(data), metadata_encoding="cp866")


def _unpack(archive: zipfile.ZipFile, folder: Path) -> None:
    members = [member for member in archive.infolist() if not member.filename.startswith(MAC_LEFTOVERS)]
    if sum(member.file_size for member in members) > LARGEST_PACK:
        raise ValueError(f"it holds more than {size_in_words(LARGEST_PACK)}")
    if len(members) > MOST_FILES:
        raise ValueError(f"it holds more than {MOST_FILES} files")
    for member in members:
        member.filename = _safe_name(member)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (whole := Path(scratch, "whole")).mkdir()
        archive.extractall(whole, [member for member in members if member.filename])
        try:
            whole.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another process was quicker.
                raise


def _safe_name(member: zipfile.ZipInfo) -> str:
    """The same on every system. Some tools of Windows part folders with a backslash."""
    name = member.filename.replace("\\", "/").removeprefix("./")
    parts = name.removesuffix("/").split("/") if name else []
    if member.compress_type not in BOUNDED_METHODS:
        raise ValueError(f"{name!r} is packed in an unusual way; zip it again with the usual one, Deflate")
    if name.startswith("/") or ".." in parts:
        raise ValueError(f"{name!r} would lie outside the pack")
    if len(parts) > DEEPEST_FOLDER:
        raise ValueError(f"it holds more than {DEEPEST_FOLDER} folders one in another")
    if any(map(UNPORTABLE_NAME.search, parts)):
        raise ValueError(f"Windows cannot have a file named {name!r}; rename it")
    return name
