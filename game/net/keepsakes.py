"""What a guest takes home from a finished game: its story, and its run."""

from collections.abc import Iterable
from pathlib import Path

from engine.errors import LoadError
from engine.storage import file_kinds
from engine.storage.runs.writer import write_run
from engine.storage.writing import as_write_error, replace_file
from engine.texts.plain_text import as_plain
from game.session.folders import RUN, STORY, folder_for, home_folder, new_file


def keep_run(data: bytes) -> Path:
    """Put a host's run among this machine's, unless it is there already. Raises `LoadError` or `WriteError`."""
    if file_kinds.kind_of(data) != file_kinds.RUN:
        raise LoadError("what the host sent is not a run")
    with as_write_error(folder := folder_for(RUN, home_folder())):
        for file in folder.glob(f"*{RUN}"):
            if file.is_file() and file.stat().st_size == len(data) and file.read_bytes() == data:
                return file
    write_run(file := new_file(RUN), data)
    return file


def keep_story(paragraphs: Iterable[str], run: Path | None) -> Path:
    """Write the story, named like its run. Raises `WriteError`."""
    file = new_file(STORY).with_stem(run.stem) if run else new_file(STORY)
    replace_file(file, ("\n\n".join(map(as_plain, paragraphs)) + "\n").encode())
    return file
