"""Runs as a speedrunner sees them: categories, splits, codes to share, and files for other timers."""
