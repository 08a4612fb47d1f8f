"""Turns a world into what one seat may know."""
