"""Coins and items: carrying, equipping, shops and gambling."""
