"""Lays out the land's roads and terrain from the seed."""
