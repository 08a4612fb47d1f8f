"""Scenes: the verbs that a passage is written in, and their interpreter."""
