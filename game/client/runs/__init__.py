"""Recorded runs as front ends show them: their words, their routes, and how two compare."""
