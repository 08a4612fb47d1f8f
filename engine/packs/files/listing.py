"""Lists the files in a pack's folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from engine.errors import PackError, Problem
from engine.packs.files.ignored_files import is_searched
from engine.packs.files.limits import DEEPEST_FOLDER, MOST_FILES
from engine.texts.messages import tr


def files_in(folder: Path) -> dict[tuple[str, ...], Path]:
    """Return a pack's files by the parts of their paths, in the same order on every system. Raises `PackError`.

    Hidden files and editors' leftovers are left out, and so are pipes and devices, which could be read for ever.
    """
    found = {}
    try:
        for count, (parts, entry) in enumerate(_walk(folder, ()), 1):
            if count > MOST_FILES or len(parts) > DEEPEST_FOLDER:
                limit = (
                    tr("{} files", MOST_FILES)
                    if count > MOST_FILES
                    else tr("{} folders one in another", DEEPEST_FOLDER)
                )
                raise PackError([Problem(str(folder), 1, tr("holds more than {}", limit))])
            if entry.is_file():
                found[parts] = Path(entry.path)
    except OSError as error:
        raise PackError([Problem(str(error.filename or folder), 1, tr("cannot be read: {}", error.strerror))]) from None
    return dict(sorted(found.items()))


def _walk(folder: Path, outer: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], os.DirEntry[str]]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if is_searched(entry.name):
                yield (*outer, entry.name), entry
                if entry.is_dir(follow_symlinks=False):
                    yield from _walk(Path(entry.path), (*outer, entry.name))
