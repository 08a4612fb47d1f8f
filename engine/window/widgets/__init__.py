"""Menus, fields, tables and wrapped text, drawn on a canvas."""
