"""Coins and things: carrying, trading and gambling them."""
