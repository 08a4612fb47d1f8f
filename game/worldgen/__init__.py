"""Pure functions of the seed, in integers. They make no entities, so tools can call them without a game."""
