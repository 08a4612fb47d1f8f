"""Small written scores, a synthesiser for them, and a speaker. Importing this package does not load SDL."""
