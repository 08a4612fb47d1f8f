"""Making heroes, their levels, their wounds, and the party that they form."""
