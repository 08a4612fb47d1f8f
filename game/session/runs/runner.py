"""Who plays in this home folder, so that their runs can be told from a friend's."""

import contextlib
import secrets
from pathlib import Path

from msgspec import structs

from engine.errors import SetupError, WriteError
from engine.storage.runs.records import PERSON, Origin
from engine.storage.writing import replace_file
from engine.texts.plain_text import as_plain, is_plain
from engine.values.frozen import frozen

FILE = "runner"
"""One line: the key, a space and the name."""
LONGEST_NAME, KEY_BYTES = 40, 8


@frozen
class Runner:
    """A name, which may be empty, and a random key. A run that says neither is nobody's in particular."""

    name: str = ""
    key: str = ""

    def owns(self, runner: "Runner") -> bool:
        """Return whether a run by this runner is one's own: from this folder, of the same name, or nobody's."""
        return not runner.key or runner.key == self.key or runner.name == self.name != ""


NOBODY = Runner()


def runner_of(origin: Origin) -> Runner:
    return Runner(origin.runner, origin.runner_key)


def signed(origin: Origin, home: Path) -> Origin:
    """Return the origin of a person's run with their name and key. They are given the key with their first run."""
    if origin.player != PERSON:
        return origin
    if not (runner := read_runner(home)).key:
        with contextlib.suppress(WriteError):
            runner = name_runner(home, runner.name)
    return structs.replace(origin, runner=runner.name, runner_key=runner.key)


def read_runner(home: Path) -> Runner:
    try:
        key, _, name = (home / FILE).read_text("utf-8-sig", errors="replace").strip().partition(" ")
    except OSError:
        return NOBODY
    return Runner(as_plain(name[:LONGEST_NAME]).strip(), as_plain(key[: 2 * KEY_BYTES]))


def name_runner(home: Path, name: str) -> Runner:
    """Keep a name for the runs begun from now on. Raises `SetupError` or `WriteError`."""
    if len(name := name.strip()) > LONGEST_NAME or not is_plain(name):
        raise SetupError(f"a runner's name is at most {LONGEST_NAME} printable characters")
    runner = Runner(name, read_runner(home).key or secrets.token_hex(KEY_BYTES))
    replace_file(home / FILE, f"{runner.key} {name}\n".encode())
    return runner
