"""Doing something else than the bot would, so that a stretch played again goes another way."""

from engine.turns.dice import Stream
from game.client.model import Command
from game.session.game_session import GameSession

BLOWS = ("strike", "shoot", "cast", "turn", "wait")
FORKS = ("choose", "go")
ONE_IN = 4
MOST_A_STRETCH = 10


class Whims:
    """Their stream is never taken back, so no two tries are alike."""

    def __init__(self, game_session: GameSession, stream: str = "solver") -> None:
        self._game_session, self._stream = game_session, Stream(game_session.seed, stream)
        self._until = self._had = 0

    def begin(self) -> None:
        """Call it before going back: whims come until the game is this far again, the first at once."""
        self._until, self._had = self._game_session.commands, 0

    def vary(self, command: Command, *, is_in_battle: bool) -> Command:
        """The command, unless a whim comes."""
        is_open = self._game_session.commands < self._until and self._had < MOST_A_STRETCH
        if is_open and (is_in_battle or command["do"] in FORKS) and (self._had == 0 or self.below(ONE_IN) == 0):
            other = self.other_than(command, is_in_battle=is_in_battle)
            self._had += other != command
            return other
        return command

    def other_than(self, command: Command, *, is_in_battle: bool) -> Command:
        """The kind is drawn first, or a caster would do nothing but cast. With no other, it is the same one."""
        others: dict[str, list[Command]] = {}
        for other in self._game_session.choices():
            if other["do"] in (BLOWS if is_in_battle else FORKS) and other != command:
                others.setdefault(other["do"], []).append(other)
        return self._stream.pick(self._stream.pick(list(others.values()))) if others else command

    def below(self, limit: int) -> int:
        return self._stream.below(limit)
