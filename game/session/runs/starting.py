"""Begins or loads a game for a front end: the window, the terminal or a host."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from engine.packs.loading import Rules
from engine.storage.runs.records import PERSON, Origin
from engine.turns.seeds import random_seed, seed_text
from game.session.folders import RUN, new_file
from game.session.game_session import GameSession
from game.session.mods import PathLike
from game.session.runs.codes import daily_seed
from game.session.seen_seeds import commands_seen, note_seen

HIDDEN_SEED_AGAIN = Origin(PERSON, "random", is_practice=True)
"""A seed that is still hidden stays so, but the land is no longer unknown."""


def start_game(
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
        origin = Origin(player, "daily", commands_seen(daily_seed()) is not None) if is_daily else Origin(player)
        if origin.is_practice:
            note_seen(daily_seed())
    game_session = GameSession.begin(rules, seed, options, new_file(RUN) if is_recorded else None, origin)
    return game_session.attend(player) if is_recorded else game_session


def load_game(
    file: Path,
    mods: Iterable[PathLike],
    loaded_rules: Rules | None = None,
    *,
    player: str = PERSON,
    named: Iterable[PathLike] = (),
) -> GameSession:
    """Open the best that is left of a save or a run. Its `notices` are to be shown. Raises `LoadError`.

    It may use any of `mods`, and must use those that were `named` along with the file.
    """
    game_session = GameSession.load(file, mods, recover=True, loaded_rules=loaded_rules)
    game_session.refuse_unused(named)
    return game_session.attend(player)


def origin_of_restart(game_session: GameSession) -> Origin | None:
    """Return a restart's origin. It shows nothing new until its first move, so the old game counts till then."""
    if game_session.seed == daily_seed():
        return Origin(PERSON, "daily", is_practice=True)
    return HIDDEN_SEED_AGAIN if game_session.hides_seed else None
