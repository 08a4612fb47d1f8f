"""The screens of a person who is game master."""
