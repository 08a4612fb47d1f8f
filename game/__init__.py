"""«Заколдованная страна» (The Enchanted Land), the 1990 tabletop role-playing game, as a roguelike."""

from engine.errors import IllegalCommand, LoadError
from game.api import Game

__all__ = ["Game", "IllegalCommand", "LoadError"]
