"""Keeping the party from treachery, which the bot cannot read in a choice and the last castle makes it pay for."""

from collections import Counter

from engine.scenes import Scene, counter
from game.search.trail import Trail
from game.table import Table
from game.view.model import Command

TREACHERY = "treachery"
MOST_REFUSALS = 4


class Conscience:
    """It gives way to a choice that the bot keeps coming back to, as that may be the only way on."""

    def __init__(self, table: Table, trail: Trail) -> None:
        self._table, self._trail, self._world = table, trail, table.session.world
        self._refusals = Counter[tuple[str, int]]()

    def apply(self, command: Command) -> None:
        """Gives the command, or in place of a treacherous choice the last of the others that is not."""
        if command["do"] != "choose":
            self._trail.apply(command)
            return
        temptation = self._world.current(Scene)[1].passage, command["option"]
        if self._is_honest(command):
            return
        self._refusals[temptation] += 1
        others = [other for other in self._table.choices() if other["do"] == "choose" and other != command]
        if self._refusals[temptation] > MOST_REFUSALS or not any(map(self._is_honest, reversed(others))):
            self._trail.apply(command)

    def _is_honest(self, command: Command) -> bool:
        """Gives the command, and takes it back if it is not."""
        before = counter(self._world, TREACHERY)
        self._trail.apply(command)
        if counter(self._world, TREACHERY) <= before:
            return True
        self._trail.go_back_to(len(self._trail) - 1)
        return False
