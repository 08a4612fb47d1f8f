"""Scenes in words that a game master can follow at a table."""
