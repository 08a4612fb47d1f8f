"""Finds files in a pack that were plainly meant to be read, and are not."""

from collections.abc import Iterator

from engine.errors import Problem
from engine.packs.manifest import Pack
from engine.texts.messages import tr

READ = (".toml", ".po", ".csv")
EXPORTS = {".xlsx": ".csv", ".xls": ".csv", ".ods": ".csv", ".tsv": ".csv", ".mo": ".po"}
"""For each suffix, that of the file which must be made from it, or that it was made from."""


def unread_files(pack: Pack) -> Iterator[Problem]:
    """Yield each file that Notepad has given a `.txt`, and each workbook or `.mo` with nothing in its place."""
    present = {file.suffix.lower() for file in pack.files(*READ)}
    for file in pack.files(".txt", *EXPORTS):
        if wanted := EXPORTS.get(file.suffix.lower()):
            if wanted not in present:
                yield Problem(str(file), 1, tr("is not read; put a {} file of it beside it", wanted))
        elif file.stem.lower().endswith(READ) and not file.with_name(file.stem).exists():
            yield Problem(str(file), 1, tr("is not read; rename it {}", file.stem))
