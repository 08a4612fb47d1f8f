"""Notes how far each random or daily seed has been seen here. A game that is behind that is practice."""

import contextlib
from hashlib import blake2b
from pathlib import Path

from engine.errors import WriteError
from engine.storage.limits import MOST_COMMANDS
from engine.storage.runs.records import Outline
from engine.storage.writing import replace_file
from game.session.folders import home_folder

DAILY_PREFIX = "daily-"
WHOLE_GAME = MOST_COMMANDS + 1


def commands_seen(seed: str) -> int | None:
    """Return the most commands that were seen of it, or None if nothing is noted."""
    try:
        return int(_note_of(seed).read_bytes())
    except (OSError, ValueError):
        return None


def note_progress(seed: str, commands: int) -> None:
    """Note a game that counts for records only while nobody knows what lies ahead."""
    if (seen := commands_seen(seed)) is None or seen < commands:
        with contextlib.suppress(WriteError):  # Records rest on the player's honesty anyway.
            replace_file(_note_of(seed), str(commands).encode())


def note_seen(seed: str, commands: int = WHOLE_GAME) -> None:
    """Note that a seed was played or shown outside its first try. A seed that can have none leaves no file."""
    if seed.startswith(DAILY_PREFIX) or commands_seen(seed) is not None:
        note_progress(seed, commands)


def note_watching(run: Outline) -> None:
    """Note a watched seed as seen: another's run of today's seed shows what lies ahead in one's own."""
    note_seen(run.header.setup.seed, run.summary.commands)


def _note_of(seed: str) -> Path:
    return home_folder() / "seeds" / blake2b(seed.encode(), digest_size=16).hexdigest()
