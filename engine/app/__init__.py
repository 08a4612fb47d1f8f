"""The ready-made shell for a game on the engine alone."""
