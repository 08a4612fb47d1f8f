"""The game in a terminal, as prose and numbered choices fit for a screen reader. It reads the window's views."""

from game.ui.terminal.title import play

__all__ = ["play"]
