"""Which key does what. Screens know only the actions."""

from engine.window.input import RIGHT_CLICK
from engine.window.menu import DIGITS, PICK

KEYS = {
    "up": ("up", "kp_8", "k"),
    "down": ("down", "kp_2", "j"),
    "left": ("left", "kp_4", "h"),
    "right": ("right", "kp_6", "l"),
    "up_left": ("kp_7", "y"),
    "up_right": ("kp_9", "u"),
    "down_left": ("kp_1", "b"),
    "down_right": ("kp_3", "n"),
    "confirm": ("return", "kp_enter"),
    "back": ("escape", RIGHT_CLICK),
    "switch": ("tab",),
    "page_up": ("pageup",),
    "page_down": ("pagedown", "space"),
    "first": ("home",),
    "last": ("end",),
    "erase": ("backspace",),
    "erase_ahead": ("delete",),
    "explore": ("x",),
    "sheet": ("c", "i"),
    "journal": ("q",),
    "whole_map": ("m",),
    "help": ("f1",),
    "language": ("f2",),
    "rules": ("f3",),
    "full_screen": ("f11",),
    **{PICK + digit: (digit,) for digit in DIGITS},
}
BINDINGS = {key: action for action, keys in KEYS.items() for key in keys}
TYPED_BINDINGS = {"?": "help"}
"""It is on another key in each layout, and on a digit's in the Russian one."""

STEPS = {
    "up": (0, -1),
    "down": (0, 1),
    "left": (-1, 0),
    "right": (1, 0),
    "up_left": (-1, -1),
    "up_right": (1, -1),
    "down_left": (-1, 1),
    "down_right": (1, 1),
}
