"""Spells, bottles and magic things."""
