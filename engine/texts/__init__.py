"""Text ids and their wording in each language."""
