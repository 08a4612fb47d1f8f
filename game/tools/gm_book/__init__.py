"""The game master's book for a seed, as one HTML file. `render` puts it together."""
