"""Maps of square tiles: arrays, sight and paths."""
