"""Puts the features' parts together as one seat's view."""
