"""Meetings with hazards, and battles."""
