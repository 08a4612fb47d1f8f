"""A game in progress with its files, seats, mods and folders."""
