"""The bot that gives random legal commands."""

from engine.turns.dice import Stream
from game.bots.playing import BotSeat
from game.client.model import Command


class RandomBot:
    """Picks a kind of command and then one of that kind, or two hundred wares would drown the way out of a shop."""

    def __init__(self, seed: str) -> None:
        self._stream = Stream(seed, "random bot")

    def decide(self, seat: BotSeat) -> Command | None:
        kinds: dict[str, list[Command]] = {}
        for command in seat.choices():
            kinds.setdefault(command["do"], []).append(command)
        return self._stream.pick(self._stream.pick(list(kinds.values()))) if kinds else None
