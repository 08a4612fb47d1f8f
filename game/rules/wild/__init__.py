"""The wild land: rings of danger, to which the seed deals written castles and generated holds."""
