"""Unpacking a zip that anybody may have made."""

import contextlib
import io
import re
import tempfile
import zipfile
import zlib
from functools import cache
from hashlib import blake2b
from pathlib import Path

from engine.errors import PackError, Problem
from engine.packs.files.ignored_files import is_junk
from engine.packs.files.limits import DEEPEST_FOLDER, LARGEST_PACK, MOST_FILES, size_in_words
from engine.packs.files.listing import files_in
from engine.packs.files.toml_files import read_at_most
from engine.texts.messages import tr

LISTED_FILE = b"PK\1\2"
# The other methods unpack a whole block at once, however large it turns out to be.
BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
UNPORTABLE_NAME = re.compile(r'[<>:"|?*\0-\x1f]|[. ]$|^$|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)', re.IGNORECASE)
FAULTS = (OSError, ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error)


def unpacked(file: Path, cache_folder: Path) -> Path:
    """Return a folder with just what the zip holds. It is unpacked again if the cached one differs in any way.

    The folder bears the zip's name, so that a mistake's place is known at a glance. Raises `PackError`.
    """
    data = read_at_most(file, LARGEST_PACK)
    name = Path("unpacked", blake2b(data, digest_size=8).hexdigest(), file.name)
    try:
        archive = _opened(data)
        members = _members(archive)
        try:
            return _unpack(archive, members, cache_folder / name)
        except OSError:
            return _unpack(archive, members, Path(_spare_cache().name, name))
    except FAULTS as error:
        raise PackError(
            [Problem(str(file), 1, tr("cannot be unpacked: {}", error or tr("it ends too soon")))]
        ) from None


@cache
def _spare_cache() -> tempfile.TemporaryDirectory[str]:
    """Return the folder that stands in for a cache that cannot be written. It lasts as long as the process."""
    return tempfile.TemporaryDirectory(prefix="packs-", ignore_cleanup_errors=True)


def _opened(data: bytes) -> zipfile.ZipFile:
    """Open a zip. Where it does not mark its names as UTF-8, macOS wrote them so and Russian Windows in cp866."""
    # Counted before the list is read, which for a million names takes long. A Mac adds a file of its own to each.
    if data.count(LISTED_FILE) > 2 * MOST_FILES:
        raise ValueError(tr("it holds more than {} files", MOST_FILES))
    try:
        return zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(io.BytesIO(data), metadata_encoding="cp866")


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Return what is to be unpacked, under safe names. Raises `ValueError`."""
    members = [one for one in archive.infolist() if not any(map(is_junk, re.split(r"[/\\]", one.filename)))]
    if sum(member.file_size for member in members) > LARGEST_PACK:
        raise ValueError(tr("it holds more than {}", size_in_words(LARGEST_PACK)))
    if len(members) > MOST_FILES:
        raise ValueError(tr("it holds more than {} files", MOST_FILES))
    for member in members:
        member.filename = _safe_name(member)
    return [member for member in members if member.filename]


def _unpack(archive: zipfile.ZipFile, members: list[zipfile.ZipInfo], folder: Path) -> Path:
    if _holds_just(folder, members):
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (whole := Path(scratch, "whole")).mkdir()
        archive.extractall(whole, members)
        # Another process may have been quicker, and be reading its copy now.
        if not _holds_just(folder, members):
            try:
                with contextlib.suppress(FileNotFoundError):
                    folder.rename(Path(scratch, "spoilt"))
                whole.rename(folder)
            except OSError:
                if not _holds_just(folder, members):
                    raise
    return folder


def _holds_just(folder: Path, members: list[zipfile.ZipInfo]) -> bool:
    """Return whether the folder has each file of the zip unchanged, and no other."""
    files = {folder / member.filename: member for member in members if not member.is_dir()}
    try:
        return files.keys() >= {*files_in(folder).values()} and all(
            file.stat().st_size == member.file_size and zlib.crc32(file.read_bytes()) == member.CRC
            for file, member in files.items()
        )
    except (OSError, PackError):
        return False


def _safe_name(member: zipfile.ZipInfo) -> str:
    """Return a member's path with forward slashes. Raises `ValueError` unless it is safe on every system."""
    name = member.filename.replace("\\", "/").removeprefix("./")
    parts = name.removesuffix("/").split("/") if name else []
    if member.compress_type not in BOUNDED_METHODS:
        raise ValueError(tr("{!r} is packed in an unusual way; zip it again with the usual one, Deflate", name))
    if name.startswith("/") or ".." in parts:
        raise ValueError(tr("{!r} would lie outside the pack", name))
    if len(parts) > DEEPEST_FOLDER:
        raise ValueError(tr("it holds more than {} folders one in another", DEEPEST_FOLDER))
    if any(map(UNPORTABLE_NAME.search, parts)):
        raise ValueError(tr("Windows cannot have a file named {!r}; rename it", name))
    return name
