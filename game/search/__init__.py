"""Searches that may see anything: what a seed holds, and a way to win it. docs/searching.md describes them."""
