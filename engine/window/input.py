"""SDL's events as the few that screens need, the same on every keyboard layout."""

from collections.abc import Callable, Iterable

import tcod.event
from msgspec import Struct
from msgspec.structs import replace
from tcod.event import Modifier, MouseButton

SHORTCUT = Modifier.LCTRL | Modifier.RCTRL | Modifier.LALT | Modifier.GUI
DIGITS, PICK = "1234567890", "pick_"
"""The action `pick_7` chooses the row of a menu that is numbered 7."""


class Press(Struct, frozen=True):
    """One key press with the text that it typed, if any. `key` is a name such as `x`, `7`, `kp_7`, `up` or `f1`."""

    key: str
    text: str = ""
    is_repeat: bool = False


class Pointer(Struct, frozen=True):
    """The mouse's position in text cells, with a click or a turn of its wheel (down is positive)."""

    x: float
    y: float
    click: bool = False
    wheel: int = 0


class Redraw(Struct, frozen=True):
    pass


class Close(Struct, frozen=True):
    pass


Input = Press | Pointer | Redraw | Close
RIGHT_CLICK = "right_click"
"""It is bound like a key, and a `Pointer` before it gives its place."""


def translate(
    events: Iterable[tcod.event.Event], cell_at: Callable[[float, float], tuple[float, float]]
) -> list[Input]:
    """Turn SDL's events into inputs. A key and the text that follows it are one `Press`, so it cannot act twice."""
    inputs: list[Input] = []
    for event in events:
        last = inputs[-1] if inputs else None
        if isinstance(event, tcod.event.KeyDown):
            inputs.append(Press(_key_name(event), is_repeat=event.repeat))
        elif isinstance(event, tcod.event.TextInput):
            if isinstance(last, Press) and not last.text:
                inputs[-1] = replace(last, text=event.text)
            else:
                inputs.append(Press("", event.text))
        elif isinstance(event, tcod.event.MouseMotion):
            if isinstance(last, Pointer) and not (last.click or last.wheel):
                inputs.pop()
            inputs.append(Pointer(*cell_at(*event.position)))
        elif isinstance(event, tcod.event.MouseButtonDown):
            if event.button == MouseButton.LEFT:
                inputs.append(Pointer(*cell_at(*event.position), click=True))
            elif event.button == MouseButton.RIGHT:
                # A key hides the pointer, so the click has to say again where it is.
                inputs += [Pointer(*cell_at(*event.position)), Press(RIGHT_CLICK)]
        elif isinstance(event, tcod.event.MouseWheel):
            inputs.append(Pointer(*cell_at(*event.position), wheel=-event.y))
        elif isinstance(event, tcod.event.Quit):
            inputs.append(Close())
        elif isinstance(event, tcod.event.WindowEvent):
            inputs.append(Redraw())
    return inputs


def _key_name(event: tcod.event.KeyDown) -> str:
    """Name a key: digits and the numpad by their place, and letters by what is printed on them, if that is Latin."""
    name = event.scancode.name.lower()
    if len(name) == 2 and name[0] == "n" and name[1].isdigit():
        name = name[1]
    elif ord("a") <= int(event.sym) <= ord("z") or (len(name) == 1 and ord(" ") < int(event.sym) < ord("a")):
        name = chr(int(event.sym))
    return f"shortcut+{name}" if event.mod & SHORTCUT else name
