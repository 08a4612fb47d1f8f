"""Players that are programs. A bot is made from a seed, and knows only the rulebook and what its seat is shown."""

from engine.packs.content import Content
from game.bots.careful import CarefulBot, Habits
from game.bots.careful.habits import RulebookTables
from game.bots.playing import Bot
from game.bots.random_bot import RandomBot

HABITS = {
    "careful": Habits(),
    "brawler": Habits(brawls=True),
    "reckless": Habits(flees=False, rests=False, sneaks=False),
}
BOTS = (*HABITS, "random")


def make_bot(name: str, seed: str, content: Content) -> Bot:
    return CarefulBot(seed, RulebookTables.of(content), HABITS[name]) if name in HABITS else RandomBot(seed)
