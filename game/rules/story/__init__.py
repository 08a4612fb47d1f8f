"""What scenes ask and do, the journal, and the chronicle of a game."""
