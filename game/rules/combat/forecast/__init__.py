"""The arithmetic of the chance that a hero falls in the hazards' turn. It knows numbers only, and no world."""
