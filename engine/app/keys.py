"""The keys of a small game: their names, and which command each gives at each prompt."""

from collections.abc import Mapping
from string import ascii_lowercase, digits
from typing import Any

from engine.packs.suggestions import suggestion
from engine.turns.agenda import Prompt

STEPS = {
    "up": ((0, -1), "up", "kp_8", "k"),
    "down": ((0, 1), "down", "kp_2", "j"),
    "left": ((-1, 0), "left", "kp_4", "h"),
    "right": ((1, 0), "right", "kp_6", "l"),
    "up_left": ((-1, -1), "home", "kp_7", "y"),
    "up_right": ((1, -1), "pageup", "kp_9", "u"),
    "down_left": ((-1, 1), "end", "kp_1", "b"),
    "down_right": ((1, 1), "pagedown", "kp_3", "n"),
}
WINDOW_KEYS = {"f5": "save", "f9": "load", "shortcut+n": "new", "f2": "language", "f11": "full_screen"}
"""No game can take these."""
NAMED_KEYS = """
    space tab return escape backspace delete insert home end pageup pagedown up down left right pause
    minus equals leftbracket rightbracket backslash semicolon apostrophe grave comma period slash
    kp_enter kp_plus kp_minus kp_multiply kp_divide kp_period kp_equals kp_comma
    capslock scrolllock printscreen application lshift rshift nonusbackslash
"""
NAMES = (*ascii_lowercase, *digits, *(f"kp_{n}" for n in digits), *(f"f{n}" for n in range(1, 25)), *NAMED_KEYS.split())
ALIASES = {"enter": "return", "esc": "escape", " ": "space"}
SHORTCUT = "shortcut+"


def key_called(name: object) -> str:
    """Return a key's usual name, or a sign that is typed. Raises `ValueError` for one that could not work.

    >>> [key_called(name) for name in ("Enter", "ctrl+s", "q", "Q", ">")]
    ['return', 'shortcut+s', 'q', 'Q', '>']
    """
    if isinstance(name, str) and is_typed(name):
        return name
    written = str(name).lower().replace("ctrl+", SHORTCUT)
    bare = written.removeprefix(SHORTCUT)
    key = written.removesuffix(bare) + ALIASES.get(bare, bare)
    if not isinstance(name, str) or key.removeprefix(SHORTCUT) not in (*NAMES, "right_click"):
        raise ValueError(f"there is no key {name!r}{suggestion(bare, [*NAMES, *ALIASES])}")
    if key in WINDOW_KEYS:
        raise ValueError(f"the key {name!r} is the window's own, for {WINDOW_KEYS[key]}; choose another")
    return key


def is_typed(key: str) -> bool:
    """Return whether a key is known by the sign that it types, and not by its place."""
    return len(key) == 1 and key.isprintable() and key not in (*NAMES, " ")


class KeyMap:
    """What the game's own keys do. Raises `ValueError` for a key that could not work."""

    def __init__(self, keys: Mapping[Any, object]) -> None:
        self._tables: list[tuple[type, dict[str, object]]] = []
        for prompt, table in keys.items():
            if isinstance(prompt, type):
                if not issubclass(prompt, Prompt) or not isinstance(table, Mapping):
                    raise ValueError(f"{prompt.__name__} must be a Prompt, with a dict of the keys that work at it")
                self._tables.append((prompt, _by_usual_names(table)))
        self._tables.insert(0, (object, _by_usual_names({k: v for k, v in keys.items() if not isinstance(k, type)})))
        self.names = [key for _, table in self._tables for key in table]

    def at(self, prompt: object) -> dict[str, object]:
        """Return what each key gives at a prompt. Its own keys go before those that work everywhere."""
        return {key: one for kind, table in self._tables if isinstance(prompt, kind) for key, one in table.items()}


def _by_usual_names(keys: Mapping[object, object]) -> dict[str, object]:
    return {key_called(name): command for name, command in keys.items()}


def key_label(key: str) -> str:
    names = {"return": "Enter", "escape": "Esc"}
    if len(key) == 1:
        return f"Shift+{key}" if key.isupper() else key.upper()
    bare = key.removeprefix(SHORTCUT)
    return "Ctrl+" * (bare != key) + names.get(bare, bare.replace("kp_", "num ").replace("_", " ").title())
