"""A bot that plays to win. It knows the rulebook's tables and its seat's view, and nothing of the book or the cards."""

from game.bots.careful.habits import Habits
from game.bots.careful.player import CarefulBot

__all__ = ["CarefulBot", "Habits"]
