"""Finds packs: folders, zips of them, and installed packages. None of their code is run."""

import contextlib
import importlib.util
import os
from dataclasses import replace
from pathlib import Path

from engine.errors import PackError, Problem
from engine.packs.files.ignored_files import is_searched
from engine.packs.files.limits import MOST_FILES
from engine.packs.files.zips import unpacked
from engine.packs.manifest import MANIFEST, Pack, open_pack
from engine.texts.messages import tr

DEEPEST_PACK = 4
"""How many folders may be wrapped round a pack. GitHub adds one, Windows another, and a repository may add more."""
OTHER_ARCHIVES = (".7z", ".gz", ".rar", ".tar", ".tgz", ".xz")
MISNAMED_MANIFESTS = (MANIFEST, f"{MANIFEST}.txt", f"{MANIFEST}.toml")


def is_pack(path: Path) -> bool:
    """Return whether this is a folder with a manifest, or a zip."""
    try:
        return (path / MANIFEST).is_file() or (path.suffix.lower() == ".zip" and path.is_file())
    except (OSError, ValueError):
        return False


def packs_in(path: Path) -> list[Path]:
    """Return the path if it is a pack, or else the folders with a manifest that lie least deep in it."""
    level = [path]
    for _ in range(DEEPEST_PACK):
        if any(map(is_pack, level)):
            break
        level = [inner for outer in level for inner in entries_of(outer) if _is_folder(inner)][:MOST_FILES]
    return [one for one in level if is_pack(one)]


def entries_of(folder: Path) -> list[Path]:
    """List a folder by name, without the ignored files. One that cannot be listed is empty."""
    try:
        return sorted((path for path in folder.iterdir() if is_searched(path.name)), key=lambda path: path.name)
    except (OSError, ValueError):
        return []


def why_no_pack(path: Path) -> Problem | None:
    """Return the mistake in something that is no pack but was plainly meant as one."""
    if path.suffix.lower() in OTHER_ARCHIVES:
        return Problem(str(path), 1, tr("is not a zip; unpack it here"))
    if path.name == MANIFEST:
        return Problem(str(path), 1, tr("lies loose among the mods; move this mod's files into a folder of their own"))
    misnamed = [file for file in entries_of(path) if file.name.lower() in MISNAMED_MANIFESTS]
    return Problem(str(misnamed[0]), 1, tr("must be named {}; rename it", MANIFEST)) if misnamed else None


def open_folder_or_zip(path: Path, cache_folder: Path) -> Pack:
    """Open the one pack that is in it. Raises `PackError`."""
    is_folder = path.is_dir()
    folder = path if is_folder else unpacked(path, cache_folder)
    if len(found := packs_in(folder)) != 1:
        advice = tr("name one of them") if is_folder else tr("zip each alone")
        held = tr("several packs; {}", advice) if found else tr("no {}; zip the folder that has one", MANIFEST)
        raise PackError([Problem(str(path), 1, tr("holds {}", held))])
    pack = open_pack(found[0])
    return pack if is_folder else replace(pack, archive=path.resolve())


def package_folders(group: str) -> list[Path]:
    """Return the folders of the packages that the entry points of a group name."""
    from importlib.metadata import entry_points

    folders: list[Path] = []
    for point in sorted(entry_points(group=group), key=lambda point: point.name):
        # Asking for an inner package would import the outer one.
        outer, *inner = point.value.partition(":")[0].strip().split(".")
        with contextlib.suppress(ImportError, ValueError):
            spec = importlib.util.find_spec(outer)
            folders += [Path(root, *inner) for root in (spec and spec.submodule_search_locations) or ()][:1]
    return folders


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises where access is denied.
