"""Colours, icons, tile drawings and pictures: all that another look would replace."""
