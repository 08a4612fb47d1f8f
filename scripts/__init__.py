"""Tools for working on the game. Run one as `python -m scripts.NAME`."""
