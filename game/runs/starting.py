"""Begins or opens a game that somebody sits at: in the window, in the terminal or at a hosted table."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from engine.files.records import PERSON, Origin
from engine.packs.loading import Rules
from engine.seeds import random_seed, seed_text
from game.folders import RUN, home_folder, new_dated_file, shelf_folder
from game.rehearsals import note_rehearsal, seen_of
from game.runs.codes import daily_seed
from game.table import PathLike, Table

HIDDEN_SEED_AGAIN = Origin(PERSON, "random", is_practice=True)
"""A seed that is still hidden stays so, but the land is no longer unknown."""


def start_table(
    rules: Rules,
    seed: str | None,
    options: Mapping[str, str],
    *,
    origin: Origin | None = None,
    player: str = PERSON,
    is_recorded: bool = True,
) -> Table:
    """Begin a game, on a random seed if none is given. Raises `SetupError` or `WriteError`."""
    if seed is None:
        seed, origin = random_seed(), Origin(player, "random")
    elif origin is None:
        is_daily = seed_text(seed) == daily_seed()
        origin = Origin(player, "daily", seen_of(daily_seed()) is not None) if is_daily else Origin(player)
        if origin.is_practice:
            note_rehearsal(daily_seed())
    if not is_recorded:
        return Table.begin(rules, seed, options, None, origin)
    return Table.begin(rules, seed, options, new_dated_file(shelf_folder(RUN, home_folder()), RUN), origin).attend(
        player
    )


def open_table(
    file: Path,
    mods: Iterable[PathLike],
    at_hand: Rules | None = None,
    *,
    player: str = PERSON,
    named: Iterable[PathLike] = (),
) -> Table:
    """Open the best that is left of a save or a run. Its `notices` are to be shown. Raises `LoadError`.

    It may use any of `mods`, and must use those that were `named` along with the file.
    """
    table = Table.load(file, mods, salvage=True, at_hand=at_hand)
    table.refuse_unused(named)
    return table.attend(player)


def origin_of_restart(table: Table) -> Origin | None:
    """A restart shows nothing new until its first move, so the game that it leaves counts until then."""
    if table.seed == daily_seed():
        return Origin(PERSON, "daily", is_practice=True)
    return HIDDEN_SEED_AGAIN if table.hides_seed else None
