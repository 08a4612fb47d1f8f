"""What the player has met and done over all their own runs. No game reads it, so a seed is the same for everybody.

It is worked out from the runs. Its file only keeps what runs that have since been deleted had added.
"""

import contextlib
from collections.abc import Iterable
from pathlib import Path

import msgspec

from engine.errors import LoadError, NewerFileError, WriteError
from engine.storage.checksummed_file import read_checksummed, write_checksummed
from game.session.runs.runner import read_runner
from game.session.runs.stats import ALL_SEALS, ANY_FIVE
from game.session.save_library import SavedGame

FORMAT, VERSION = "codex", 1
FILE, SET_ASIDE = "codex", "codex.damaged"
UNEARNED = frozenset({"developer", "human_gm", "typed_dice"})
"""A run with one of these flags adds what was met in it, but no feat and no curse."""


class Codex(msgspec.Struct):
    """The ids that were `met`, by the kind of their mark, and how many curses wins have `opened`."""

    met: dict[str, list[str]] = {}
    opened: int = 0

    def has(self, kind: str, name: str) -> bool:
        return name in self.met.get(kind, ())


def with_runs(codex: Codex, games: Iterable[SavedGame]) -> Codex:
    """Return the codex with what these runs add. A win on the whole land opens the curse after its own."""
    met, opened = {kind: set(names) for kind, names in codex.met.items()}, codex.opened
    for game in games:
        if not (stats := game.stats) or "bot" in stats.flags:
            continue
        is_earned = UNEARNED.isdisjoint(stats.flags)
        for kind, name in game.met:
            if is_earned or kind != "feat":
                met.setdefault(kind, set()).add(name)
        if is_earned and stats.outcome == "won" and stats.category.goal in (ANY_FIVE, ALL_SEALS):
            opened = max(opened, stats.curse + 1)
    return Codex({kind: sorted(names) for kind, names in sorted(met.items())}, opened)


def current_codex(home: Path, games: Iterable[SavedGame]) -> Codex:
    """Return the codex, and bring its file up to date. A damaged file is set aside, and a newer game's is left be."""
    file, kept, may_write = home / FILE, Codex(), True
    try:
        if file.exists():
            kept = msgspec.convert(read_checksummed(file, FORMAT, VERSION), Codex)
    except NewerFileError:
        may_write = False
    except (LoadError, msgspec.ValidationError, OSError):
        try:
            file.replace(home / SET_ASIDE)
        except OSError:
            may_write = False
    runner = read_runner(home)
    codex = with_runs(kept, (game for game in games if game.stats and runner.owns(game.stats.runner)))
    if may_write and codex != kept:
        with contextlib.suppress(WriteError):
            write_checksummed(file, FORMAT, VERSION, codex)
    return codex
