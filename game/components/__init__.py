"""All the state of a game, as frozen dataclasses with no behaviour. Risk points are in halves."""
