"""Ranks verified runs by category, and writes the page that shows them."""
