"""What all features share: units, the two dice, options, seats, names, and the start of a game."""
