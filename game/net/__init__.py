"""The table over a network. The host alone runs the rules; a guest has only what it is sent."""
