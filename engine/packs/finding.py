"""A pack is a folder, a zip of one, or an installed package. Finding it runs none of its code."""

import contextlib
import importlib.util
from pathlib import Path

from engine.errors import PackError, Problem
from engine.packs.manifest import MANIFEST, Pack, open_pack
from engine.packs.zips import unpacked


def is_pack(path: Path) -> bool:
    try:
        return (path / MANIFEST).is_file() or (path.suffix.lower() == ".zip" and path.is_file())
    except (OSError, ValueError):
        return False


def open_folder_or_zip(path: Path, cache_folder: Path) -> Pack:
    if path.is_dir():
        return open_pack(path)
    folder = unpacked(path, cache_folder)
    # People zip a folder's contents, or the folder itself.
    manifests = [*folder.glob(MANIFEST)] or [*folder.glob(f"*/{MANIFEST}")]
    if len(manifests) != 1:
        held = "several packs; zip each alone" if manifests else f"no {MANIFEST}; zip the folder that has one"
        raise PackError([Problem(str(path), 1, f"holds {held}")])
    return open_pack(manifests[0].parent)


def package_folders(group: str) -> list[Path]:
    """The folders of the packages that the entry points of a group name."""
    from importlib.metadata import entry_points

    folders: list[Path] = []
    for point in sorted(entry_points(group=group), key=lambda point: point.name):
        # Asking for an inner package would import the outer one.
        outer, *inner = point.value.partition(":")[0].strip().split(".")
        with contextlib.suppress(ImportError, ValueError):
            spec = importlib.util.find_spec(outer)
            folders += [Path(root, *inner) for root in (spec and spec.submodule_search_locations) or ()][:1]
    return folders
