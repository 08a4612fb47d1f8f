"""Finding a pack, and reading the files that a person put in it."""
