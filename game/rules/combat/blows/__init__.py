"""One blow, shot or luck roll: what it needs and what it does."""
