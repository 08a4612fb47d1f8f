"""Keeping the party from treachery, which the bot cannot read in a choice and the last castle makes it pay for."""

from collections import Counter

from engine.scenes.counters import counter
from engine.scenes.interpreter import Scene
from game.client.model import Command
from game.session.game_session import GameSession
from game.tools.solver.undo_history import UndoHistory

TREACHERY = "treachery"
MOST_REFUSALS = 4


class Conscience:
    """It gives way to a choice that the bot keeps coming back to, as that may be the only way on."""

    def __init__(self, game_session: GameSession, history: UndoHistory) -> None:
        self._game_session, self._history, self._world = game_session, history, game_session.session.world
        self._refusals = Counter[tuple[str, int]]()

    def apply(self, command: Command) -> None:
        """Gives the command, or in place of a treacherous choice the last of the others that is not."""
        if command["do"] != "choose":
            self._history.apply(command)
            return
        temptation = self._world.current(Scene)[1].passage, command["option"]
        if self._is_honest(command):
            return
        self._refusals[temptation] += 1
        others = [other for other in self._game_session.choices() if other["do"] == "choose" and other != command]
        if self._refusals[temptation] > MOST_REFUSALS or not any(map(self._is_honest, reversed(others))):
            self._history.apply(command)

    def _is_honest(self, command: Command) -> bool:
        """Gives the command, and takes it back if it is not."""
        before = counter(self._world, TREACHERY)
        self._history.apply(command)
        if counter(self._world, TREACHERY) <= before:
            return True
        self._history.go_back_to(len(self._history) - 1)
        return False
