"""Where people point on the map, and how they vote. Neither is part of the game."""

from engine.texts.catalogue import Text
from game.client.model import View
from game.net.messages import Refused


class Gestures:
    """One pointer and one vote for each name. They last while the party stands still and its question stays."""

    def __init__(self) -> None:
        self.pointers: dict[str, tuple[int, int]] = {}
        self.votes: dict[str, Text] = {}
        self._spot: object = None
        self._question: list[Text] = []

    def __bool__(self) -> bool:
        return bool(self.pointers or self.votes)

    def point(self, name: str, tile: tuple[int, int], view: View) -> None:
        """Point at a tile, or stop if it is the same one again. `view` is a spectator's."""
        if not (view.map and tile[1] < len(view.map.rows) and tile[0] < len(view.map.rows[0])):
            raise Refused("no_tile")
        self.follow(view)
        if self.pointers.pop(name, None) != tile:
            self.pointers[name] = tile

    def vote(self, name: str, choice: int, view: View) -> None:
        self.follow(view)
        if choice >= len(self._question):
            raise Refused("no_vote")
        if self.votes.pop(name, None) != self._question[choice]:
            self.votes[name] = self._question[choice]

    def follow(self, view: View) -> None:
        spot = (view.map.kind, view.map.setting, view.map.floor, view.map.party) if view.map else None
        question = view.prompt.theirs if view.prompt else []
        if spot != self._spot:
            self.pointers.clear()
        if question != self._question or spot != self._spot:
            self.votes.clear()
        self._spot, self._question = spot, question

    def forget(self, name: str) -> None:
        self.pointers.pop(name, None)
        self.votes.pop(name, None)
