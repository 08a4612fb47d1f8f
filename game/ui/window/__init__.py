"""The window of this game. It knows a game only by its views."""
