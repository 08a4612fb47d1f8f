"""How the engine and the game declare their many small classes of values."""
