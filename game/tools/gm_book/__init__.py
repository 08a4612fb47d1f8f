"""The game master's book for a seed, as one HTML file. `binding` puts it together."""
