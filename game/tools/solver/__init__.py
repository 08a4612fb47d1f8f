"""Searches for a way to win a seed."""
