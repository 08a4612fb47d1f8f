"""Short wins of single castles, for tests of what is done with finished runs."""

import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from engine.storage.runs.reader import read_run
from engine.storage.runs.records import Origin
from game.session.game_session import GameSession, rules_with
from game.tools.shortener.search import short_win
from game.tools.solver.search import find_a_win

TOLL_FORT = {"adventure": "toll_fort"}


def record(file, seed, options, commands):
    with closing(GameSession.begin(rules_with(), seed, options, file, Origin("bot:solver"))) as game_session:
        for command in commands:
            game_session.apply(command)
    return read_run(file)


@cache
def win(seed="12", *, is_short=False):
    """The solver's win of the Toll Fort, or a shorter one."""
    with closing(GameSession.begin(rules_with(), seed, TOLL_FORT)) as game_session:
        commands = short_win(rules_with(), seed, TOLL_FORT) if is_short else find_a_win(game_session, 5000)[0]
    with tempfile.TemporaryDirectory() as folder:
        return record(Path(folder, "won.run"), seed, TOLL_FORT, commands)
