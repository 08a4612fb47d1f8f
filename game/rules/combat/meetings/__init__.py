"""Bands of hazards, and how meeting one leads to a battle or avoids it."""
