"""The panels of the play screen."""
