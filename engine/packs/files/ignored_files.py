"""Tells which files are no part of a pack: those that archivers, file managers and editors leave in it."""

import contextlib
import re
from collections.abc import Callable, Collection, Hashable, Sequence
from pathlib import Path

from engine.errors import PackError

JUNK = re.compile(
    r"__MACOSX|\.DS_Store|\._.*|Icon\r|@eaDir|\$RECYCLE\.BIN|System Volume Information|.*:Zone\.Identifier"
    r"|__pycache__|\.git"
)
TOOL_FOLDERS = ("node_modules", "site-packages")
TOOL_SETTINGS = re.compile(r"(_?typos|hatch|mise|pdm|pixi|poetry|pylock|pyproject|pytest|ruff|taplo|tox|ty|uv)\.toml")
COPY_MARK = re.compile(
    r"^(Copy|Backup|Копия)( \(\d{1,3}\))?( of)? "
    r"|( [-—])? (copy|копия|kopie|copie|copia)( \d{1,3}| \(\d{1,3}\))?$"
    r"| ?\((\d{1,3}|[^()]*(copy|копия|conflict)[^()]*)\)$"
    r"| \d{1,2}$"
    r"|\.(bak|backup|old|orig|sync-conflict-.*)$"
    r"|_(BACKUP|BASE|LOCAL|REMOTE)_\d+$",
    re.IGNORECASE,
)


def is_junk(name: str) -> bool:
    """Return whether a system or a tool made this file or folder for its own use."""
    return bool(JUNK.fullmatch(name))


def is_searched(name: str) -> bool:
    """Return whether a file or folder of this name may hold content. Hidden ones and lock files do not."""
    return name[0] not in ".~" and name not in TOOL_FOLDERS and not is_junk(name)


def original_name(name: str) -> str:
    """Return the name of what a file or folder is a copy of, going by how file managers name copies.

    >>> [original_name(name) for name in ("a - Copy (2).toml", "a copy 2.toml", "a (1).po", "book — копия", "a.toml")]
    ['a.toml', 'a.toml', 'a.po', 'book', 'a.toml']
    """
    stem, suffix = re.split(r"(?=\.(?:toml|po|csv)$)|$", name, maxsplit=1, flags=re.IGNORECASE)
    while (shorter := COPY_MARK.sub("", stem)) and shorter != stem:
        stem = shorter
    return stem + suffix


def copies_among(folder: Path, files: Sequence[Path], keys_in: Callable[[Path], Collection[Hashable]]) -> list[Path]:
    """Return the files that are named as copies of others and repeat some of their keys.

    A name alone proves nothing: `castle 2.toml` may well be another castle.
    """
    copies = []
    for file in files:
        original = folder.joinpath(*map(original_name, file.relative_to(folder).parts))
        if original != file and original.is_file():
            with contextlib.suppress(PackError):  # Loading it will tell what is wrong.
                if not set(keys_in(file)).isdisjoint(keys_in(original)):
                    copies.append(file)
    return copies
