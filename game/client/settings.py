"""What the player has chosen about the window, kept between starts."""

import contextlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from engine.errors import WriteError
from engine.packs.files.limits import LARGEST_SMALL_FILE
from engine.packs.files.toml_files import read_text
from engine.packs.suggestions import suggestion
from engine.texts.catalogue import Text, text
from game.client.keys import FIXED_BINDINGS, USUAL

SETTINGS_FILE = "settings.json"
VERSION = 1
"""It is written only once it is above 1."""
LookName = Literal["colour", "ink", "letters"]
KEY_NAME = re.compile(r"(shortcut\+)?([!-@\[-~]|[a-z][a-z0-9_]+)")


class Settings(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """With no `language` it follows the system. Auto-battle stops at a risk of death above `threshold` percent.

    `keys` has the actions that are not on their usual keys, and `other_faces` the heroes whose portrait was changed.
    """

    version: int = VERSION
    language: Annotated[str, msgspec.Meta(pattern="^[a-z]{2,3}$")] | None = None
    threshold: Annotated[int, msgspec.Meta(ge=0, le=100)] = 5
    look: LookName = "colour"
    music: bool = True
    effects: bool = True
    animation: bool = True
    timer: bool = False
    hints: bool = True
    hints_seen: list[str] = []
    mods: list[str] = []
    keys: dict[str, str] = {}
    other_faces: list[str] = []
    name: str = ""
    """What the last table over a network called the player."""

    def __post_init__(self) -> None:
        for action, key in self.keys.items():
            if action not in USUAL:
                raise ValueError(f"keys: there is no action {action!r}{suggestion(action, USUAL)}")
            if key in FIXED_BINDINGS or not KEY_NAME.fullmatch(key):
                raise ValueError(f"keys: {action!r} cannot be put on {key!r}; name a key such as 'g' or 'f6'")


class _Versioned(msgspec.Struct):
    version: int = VERSION


def read_settings(home: Path, warn: Callable[[Text], object] | None = None) -> Settings:
    """A missing or broken file gives the defaults."""
    file = home / SETTINGS_FILE
    try:
        if newer := _newer_version(file):
            raise ValueError(newer)
        return (
            msgspec.json.decode(read_text(file, LARGEST_SMALL_FILE), type=Settings, strict=False)
            if file.exists()
            else Settings()
        )
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        if warn:
            warn(text("ui.error.settings", file=str(file), why=str(error)))
        return Settings()


def _newer_version(file: Path) -> str | None:
    with contextlib.suppress(OSError, ValueError, RecursionError, msgspec.MsgspecError):
        if (version := msgspec.json.decode(read_text(file, LARGEST_SMALL_FILE), type=_Versioned).version) > VERSION:
            return f"it is of format version {version}, from a newer game; this one reads {VERSION}"
    return None


def write_settings(home: Path, settings: Settings) -> None:
    """Raises `WriteError`. A broken file is kept beside the new one, as somebody may want to mend it."""
    from engine.storage.writing import replace_file

    if newer := _newer_version(home / SETTINGS_FILE):
        raise WriteError(f"cannot write {home / SETTINGS_FILE}: {newer}")
    faults: list[Text] = []
    read_settings(home, faults.append)
    replace_file(home / SETTINGS_FILE, msgspec.json.format(msgspec.json.encode(settings)) + b"\n", keep=bool(faults))
