"""A battle on its own, for the `arena` command."""
