"""Inside a castle: its plans, walking, doors, chests and noise."""
