"""Hazard cards from a CSV sheet, as a spreadsheet saves it. docs/packs.md describes the columns."""
