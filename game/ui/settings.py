"""What the player has chosen about the window, kept between starts."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from engine.errors import PackError
from engine.files.sealing import replace_file
from engine.packs.sources import read_text
from engine.texts import Text, text

SETTINGS_FILE = "settings.json"


class Settings(msgspec.Struct, omit_defaults=True):
    """With no `language` it follows the system. Auto-battle stops at a risk of death above `threshold` percent."""

    language: Literal["en", "ru"] | None = None
    threshold: Annotated[int, msgspec.Meta(ge=0, le=100)] = 5


def read_settings(home: Path, warn: Callable[[Text], object] | None = None) -> Settings:
    """A missing or broken file gives the defaults."""
    file = home / SETTINGS_FILE
    try:
        return msgspec.json.decode(read_text(file), type=Settings, strict=False) if file.exists() else Settings()
    except (OSError, PackError, RecursionError, msgspec.MsgspecError) as error:
        if warn:
            warn(text("ui.error.settings", file=str(file), why=str(error)))
        return Settings()


def write_settings(home: Path, settings: Settings) -> None:
    """Raises `WriteError`. The file before it is kept, as it may be a broken one that somebody wants to mend."""
    replace_file(home / SETTINGS_FILE, msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
