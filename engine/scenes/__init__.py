"""Scenes: their verbs, the interpreter that plays them, and the flow graph that tools read."""
