"""The command loop: commands and their offers, the agenda, dice and seats."""
