"""Where this game's packs are. Nothing here runs a mod's code."""

import os
from collections.abc import Iterable
from pathlib import Path

from engine.errors import PackError, Problem, SetupError
from engine.packs.finding import is_pack, open_folder_or_zip, package_folders
from engine.packs.manifest import MANIFEST, Pack, open_pack
from engine.packs.schema import suggestion
from game.folders import data_folder, home_folder

PathLike = str | os.PathLike[str]
ENTRY_POINT_GROUP = "enchanted_land.mods"


def base_pack() -> Pack:
    return open_pack(data_folder() / "base")


def installed_mods(problems: list[Problem] | None = None) -> list[Pack]:
    """The player's own, then those that come with the game, then packages. Of two with one id, the first counts.

    One that cannot be opened is left out, and what is wrong with it is added to `problems`.
    """
    found: dict[str, Pack] = {}
    for path in _installed_paths():
        try:
            pack = _open(path)
            found.setdefault(pack.manifest.id, pack)
        except PackError as error:
            if problems is not None:
                problems += error.problems
    return list(found.values())


def installed_without_code(mod_id: str) -> Pack | None:
    return next((pack for pack in installed_mods() if pack.manifest.id == mod_id and not pack.manifest.code), None)


def find_mod(name_or_path: PathLike) -> Pack:
    """By its path, or among the installed mods by its id or by the name of its folder or zip."""
    if is_pack(path := Path(name_or_path)):
        return _open(path)
    name, installed = str(name_or_path), {pack.manifest.id: pack for pack in installed_mods()}
    if name in installed:
        return installed[name]
    for path in _installed_paths():
        if name in (path.name, path.stem):
            return _open(path)
    raise SetupError(f"no mod {name!r}: no such folder or zip holds a {MANIFEST}{suggestion(name, installed)}")


def find_mods(mods: Iterable[PathLike]) -> list[Pack]:
    return with_needs([find_mod(mod) for mod in ([mods] if isinstance(mods, str | os.PathLike) else mods)])


def with_needs(given: Iterable[Pack]) -> list[Pack]:
    """With the installed mods that they need, unless those run code: the player alone enables code."""
    packs = list(given)
    for pack in packs:
        for name in pack.manifest.needs:
            if all(other.manifest.id != name for other in packs) and (needed := installed_without_code(name)):
                packs.append(needed)
    return packs


def _installed_paths() -> list[Path]:
    shelves = (home_folder() / "mods", data_folder() / "mods")
    shelved = [path for shelf in shelves for path in sorted(shelf.glob("[!.]*")) if is_pack(path)]
    return shelved + package_folders(ENTRY_POINT_GROUP)


def _open(path: Path) -> Pack:
    return open_folder_or_zip(path, home_folder() / "cache")
