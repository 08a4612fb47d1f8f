"""What scenes ask and do, seals and endings, the journal, and the chronicle of a game."""
