"""All that the title showed when it was last seen, kept in the cache so that the next start can show it at once."""

import contextlib
import zlib
from pathlib import Path
from typing import Any

import msgspec

from engine.errors import WriteError
from engine.window.widgets.prose import Span
from game.client.settings import LookName

CACHE, COVER_FILE = "cache", "title.cache"
CHECKSUM_BYTES = 4


class TitleWords(msgspec.Struct, frozen=True):
    """`note` is about the game that Continue opens, if there is one."""

    name: str
    note: str
    credits: str


class Cover(msgspec.Struct, frozen=True):
    """`plates` is the title's picture as content holds it, and `rows` are labels with their notes."""

    window: str
    look: LookName
    plates: dict[str, Any]
    words: TitleWords
    rows: list[tuple[str, list[Span]]]
    cursor: int


def read_cover(home: Path, mods: tuple[str, ...], language: str) -> Cover | None:
    """None unless it was kept for these mods and this language, and none of the player's files has changed since."""
    with contextlib.suppress(OSError, msgspec.MsgspecError):
        data = (home / CACHE / COVER_FILE).read_bytes()
        checksum, body = data[:CHECKSUM_BYTES], data[CHECKSUM_BYTES:]
        if checksum == _checksum(body, home, mods, language):
            return msgspec.msgpack.decode(body, type=Cover)
    return None


def keep_cover(home: Path, mods: tuple[str, ...], language: str, cover: Cover) -> None:
    """One that cannot be written costs only time."""
    from engine.storage.writing import replace_file

    body = msgspec.msgpack.encode(cover)
    with contextlib.suppress(OSError, WriteError):
        if read_cover(home, mods, language) != cover:
            replace_file(home / CACHE / COVER_FILE, _checksum(body, home, mods, language) + body, keep=False)


def _checksum(body: bytes, home: Path, mods: tuple[str, ...], language: str) -> bytes:
    """Of the cover, and of all that it holds for. This very file is there to tell a new installation of the game."""
    outer = [path for path in _listed(home) if path.name != CACHE]
    files = [file for path in outer for file in (_listed(path) if path.is_dir() else [path])]
    stats = [(file.name, (stat := file.stat()).st_mtime_ns, stat.st_size) for file in (*files, Path(__file__))]
    return zlib.crc32(body + ascii((mods, language, sorted(stats))).encode()).to_bytes(CHECKSUM_BYTES)


def _listed(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []
