"""Where the game's own data is, and where the player's files go."""

import itertools
import os
import re
import shlex
import sys
from datetime import datetime
from hashlib import blake2b
from pathlib import Path

HOME_VARIABLE = "ENCHANTED_LAND_HOME"
RUN, SAVE, STORY, SPLITS, REPORT = ".run", ".save", ".txt", ".lss", ".report"
_FOLDERS = {RUN: "runs", SAVE: "saves", STORY: "stories", SPLITS: "splits", REPORT: "reports"}
LONGEST_NAME = 40
_DATE = "%Y-%m-%d_%H-%M-%S"
_PACKAGE = Path(__file__).resolve().parents[1]
_INSTALLED_DATA = _PACKAGE / "_data"


def data_folder() -> Path:
    return _INSTALLED_DATA if _INSTALLED_DATA.is_dir() else _PACKAGE.parent / "data"


def messages_folder() -> Path:
    """Return the folder with the translations of the game's messages about mistakes in packs."""
    return data_folder() / "translations"


def folder_for(suffix: str, home: Path) -> Path:
    return home / _FOLDERS[suffix]


def home_folder() -> Path:
    """Return the folder of saves, runs, settings, caches and installed mods. It may not exist yet."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser().absolute()
    if not _INSTALLED_DATA.is_dir():
        return _PACKAGE.parent / "saves"
    import platformdirs

    return platformdirs.user_data_path("enchanted-land", appauthor=False)


def new_file(suffix: str) -> Path:
    """Return a free name for a file of this kind in the home folder."""
    return new_dated_file(folder_for(suffix, home_folder()), suffix)


def time_in_name(file: Path) -> int | None:
    """Return when `new_dated_file` named it, in milliseconds since 1970; None if it has another name."""
    try:
        return int(datetime.strptime(file.name[: len("2000-01-01_00-00-00")], _DATE).timestamp() * 1000)
    except (ValueError, OverflowError, OSError):
        return None


def new_dated_file(folder: Path, suffix: str) -> Path:
    stem = datetime.now().strftime(_DATE)
    names = itertools.chain([stem], (f"{stem}_{number}" for number in itertools.count(2)))
    return next(file for name in names if not os.path.lexists(file := folder / (name + suffix)))


def safe_name(words: str) -> str:
    """Return a name for a file that any system takes. A hash stands for what it cannot hold, and for capitals.

    >>> safe_name("-42"), safe_name("../Con")[:4], safe_name("con")[:4]
    ('-42', 'con-', 'con-')
    """
    if re.fullmatch(r"-?[0-9]{1,40}", words):
        return words
    plain = "-".join(re.findall(r"[a-zа-яё0-9_]+", words.lower()))[:LONGEST_NAME]
    if plain == words and not re.fullmatch(r"con|prn|aux|nul|com[0-9]|lpt[0-9]", plain):
        return plain
    return "-".join(filter(None, (plain, blake2b(words.encode(errors="replace"), digest_size=4).hexdigest())))


def as_argument(path: Path) -> str:
    """Quote a path for this system's shell. Those of Windows do not all take single quotes."""
    if sys.platform == "win32":
        return str(path) if re.fullmatch(r"[\w.:\\/-]+", str(path)) else f'"{path}"'
    return shlex.quote(str(path))
