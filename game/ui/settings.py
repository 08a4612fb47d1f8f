"""What the player has chosen about the window, kept between starts."""

import contextlib
from pathlib import Path
from typing import Annotated

import msgspec

from engine.files.sealing import replace_file

SETTINGS_FILE = "settings.json"


class Settings(msgspec.Struct, omit_defaults=True):
    """With no `language` it follows the system. Auto-battle stops at a risk of death above `threshold` percent."""

    language: str | None = None
    threshold: Annotated[int, msgspec.Meta(ge=0, le=100)] = 5


def read_settings(home: Path) -> Settings:
    """A missing or broken file gives the defaults."""
    with contextlib.suppress(OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return msgspec.json.decode((home / SETTINGS_FILE).read_bytes(), type=Settings)
    return Settings()


def write_settings(home: Path, settings: Settings) -> None:
    """Raises `WriteError`."""
    replace_file(home / SETTINGS_FILE, msgspec.json.format(msgspec.json.encode(settings)) + b"\n", keep=False)
