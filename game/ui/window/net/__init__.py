"""The window at a table over the network."""
