"""The title screen and what it opens."""
