"""The play screen and its panels."""
