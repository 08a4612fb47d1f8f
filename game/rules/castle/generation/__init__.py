"""Lays out a castle's plans and contents from the seed."""
