"""Seats at a table over websockets: links, a guarded server, and a client that finds its way back."""
