"""Saves and run files. docs/files.md specifies both."""
