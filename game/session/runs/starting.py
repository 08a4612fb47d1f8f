"""Begins or opens a game that somebody sits at: in the window, in the terminal or at a hosted table."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from engine.packs.loading import Rules
from engine.storage.runs.records import PERSON, Origin
from engine.turns.seeds import random_seed, seed_text
from game.session.folders import RUN, home_folder, new_dated_file, shelf_folder
from game.session.game_session import GameSession
from game.session.mods import PathLike
from game.session.rehearsals import note_rehearsal, seen_of
from game.session.runs.codes import daily_seed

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
) -> GameSession:
    """Begin a game, on a random seed if none is given. Raises `SetupError` or `WriteError`."""
    if seed is None:
        seed, origin = random_seed(), Origin(player, "random")
    elif origin is None:
        is_daily = seed_text(seed) == daily_seed()
        origin = Origin(player, "daily", seen_of(daily_seed()) is not None) if is_daily else Origin(player)
        if origin.is_practice:
            note_rehearsal(daily_seed())
    if not is_recorded:
        return GameSession.begin(rules, seed, options, None, origin)
    return GameSession.begin(
        rules, seed, options, new_dated_file(shelf_folder(RUN, home_folder()), RUN), origin
    ).attend(player)


def open_table(
    file: Path,
    mods: Iterable[PathLike],
    at_hand: Rules | None = None,
    *,
    player: str = PERSON,
    named: Iterable[PathLike] = (),
) -> GameSession:
    """Open the best that is left of a save or a run. Its `notices` are to be shown. Raises `LoadError`.

    It may use any of `mods`, and must use those that were `named` along with the file.
    """
    game_session = GameSession.load(file, mods, salvage=True, at_hand=at_hand)
    game_session.refuse_unused(named)
    return game_session.attend(player)


def origin_of_restart(game_session: GameSession) -> Origin | None:
    """A restart shows nothing new until its first move, so the game that it leaves counts until then."""
    if game_session.seed == daily_seed():
        return Origin(PERSON, "daily", is_practice=True)
    return HIDDEN_SEED_AGAIN if game_session.hides_seed else None
