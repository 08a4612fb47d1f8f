"""Which key does what. Screens know only the actions."""

from collections.abc import Mapping

from engine.window.input import DIGITS, PICK, RIGHT_CLICK

FIXED = {
    "up": ("up", "kp_8"),
    "down": ("down", "kp_2"),
    "left": ("left", "kp_4"),
    "right": ("right", "kp_6"),
    "up_left": ("kp_7",),
    "up_right": ("kp_9",),
    "down_left": ("kp_1",),
    "down_right": ("kp_3",),
    "confirm": ("return", "kp_enter"),
    "back": ("escape", RIGHT_CLICK),
    "switch": ("tab",),
    "page_up": ("pageup",),
    "page_down": ("pagedown",),
    "first": ("home",),
    "last": ("end",),
    "erase": ("backspace",),
    "erase_ahead": ("delete",),
    **{PICK + digit: (digit,) for digit in DIGITS},
}
"""The keys that cannot be rebound, so that no choice of keys can lock a player out of the menus."""
FIXED_BINDINGS = {key: action for action, keys in FIXED.items() for key in keys}
USUAL = {
    "explore": "x",
    "travel": "t",
    "look": "v",
    "sheet": "c",
    "things": "i",
    "spells": "z",
    "traits": "o",
    "journal": "q",
    "bestiary": "e",
    "whole_map": "m",
    "gm_screen": "g",
    "chat": "s",
    "seats": "p",
    "next_hero": "w",
    "take_back": "r",
    "torch": "f",
    "end_turn": "period",
    "auto_round": "d",
    "auto": "a",
    "point": "f7",
    "follow": "f6",
    "zoom_in": "equals",
    "zoom_out": "minus",
    "page_down": "space",
    "up": "k",
    "down": "j",
    "left": "h",
    "right": "l",
    "up_left": "y",
    "up_right": "u",
    "down_left": "b",
    "down_right": "n",
    "help": "f1",
    "language": "f2",
    "rules": "f3",
    "next_look": "f4",
    "music": "f5",
    "restart": "f9",
    "settings": "f10",
    "full_screen": "f11",
    "developer": "f12",
}
TYPED_BINDINGS = {"?": "help"}
"""Actions by the sign typed. "?" is on another key in each layout, and on a digit's in the Russian one."""
SIGNS = {"equals": "=", "minus": "-", "period": ".", "comma": ",", "slash": "/", "semicolon": ";", "grave": "`"}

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


def rebound(keys: Mapping[str, str], changes: Mapping[str, str]) -> dict[str, str]:
    """Return the keys with these changes. An action whose key is taken gets that of the one that took it.

    >>> rebound({"explore": "x", "look": "v"}, {"explore": "v"})
    {'explore': 'v', 'look': 'x'}
    """
    keys = dict(keys)
    for action, key in changes.items():
        keys |= {other: keys[action] for other in keys if keys[other] == key} | {action: key}
    return keys


def key_name(key: str) -> str:
    return SIGNS.get(key) or key.replace("shortcut+", "Ctrl+").replace("kp_", "Num ").title()
