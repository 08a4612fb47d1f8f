"""Players that are programs. A bot is made from a seed, and knows only what its seat is shown."""

from collections.abc import Callable

from game.bots.playing import Bot
from game.bots.random_bot import RandomBot

BOTS: dict[str, Callable[[str], Bot]] = {"random": RandomBot}
