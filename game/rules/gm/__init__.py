"""What a person who is game master may do."""
