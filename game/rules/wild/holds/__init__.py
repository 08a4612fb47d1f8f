"""Holds: castles that the seed puts together from a theme, a master and set pieces."""
