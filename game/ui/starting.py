"""Begins a person's game, in the window or the terminal, and says truly where its seed came from."""

from collections.abc import Mapping

from engine.files.records import Origin
from engine.packs.loading import Rules
from engine.seeds import random_seed
from game.folders import RUN
from game.runs.codes import daily_seed
from game.runs.standing import PERSON, standing_of
from game.table import Table
from game.ui.shelf import Shelf

HIDDEN_SEED_AGAIN = Origin(PERSON, "random", is_practice=True)
"""A seed that is still hidden stays so, but the land is no longer unknown."""


def start_table(
    rules: Rules, shelf: Shelf | None, seed: str | None, options: Mapping[str, str], origin: Origin | None = None
) -> Table:
    """With no seed it is a random one, and with no shelf it is not recorded. Raises `SetupError` or `WriteError`."""
    if origin is None and seed == daily_seed():
        is_second_try = shelf is not None and any(entry.standing and entry.seed == seed for entry in shelf.entries())
        origin = Origin(PERSON, "daily", is_second_try)
    origin = origin or Origin(PERSON, "random" if seed is None else "set")
    return Table.begin(
        rules, random_seed() if seed is None else seed, options, shelf.new_file(RUN) if shelf else None, origin
    )


def is_seed_hidden(table: Table) -> bool:
    return table.outline is not None and standing_of(table.outline).hides_seed


def origin_of_restart(table: Table) -> Origin | None:
    return HIDDEN_SEED_AGAIN if is_seed_hidden(table) else None
