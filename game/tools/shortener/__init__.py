"""Searches for a shorter way to win a seed, starting from a win."""
