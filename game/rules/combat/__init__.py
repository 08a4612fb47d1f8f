"""Meetings and battles."""
