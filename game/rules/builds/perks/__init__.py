"""Perks: the clauses that quirks, boons, properties and curses are written in."""
