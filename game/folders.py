"""Where the game's own data is, and where the player's files go."""

import os
from pathlib import Path

HOME_VARIABLE = "ENCHANTED_LAND_HOME"
_PACKAGE = Path(__file__).resolve().parent
_INSTALLED_DATA = _PACKAGE / "_data"


def data_folder() -> Path:
    return _INSTALLED_DATA if _INSTALLED_DATA.is_dir() else _PACKAGE.parent / "data"


def home_folder() -> Path:
    """Saves, runs, settings, caches and installed mods. It may not exist yet."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser().absolute()
    if not _INSTALLED_DATA.is_dir():
        return _PACKAGE.parent / "saves"
    import platformdirs

    return platformdirs.user_data_path("enchanted-land", appauthor=False)
