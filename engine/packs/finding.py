"""A pack is a folder, a zip of one, or an installed package. Finding it runs none of its code."""

import contextlib
import importlib.util
import io
import tempfile
import zipfile
import zlib
from hashlib import blake2b
from pathlib import Path

from engine.errors import PackError, Problem
from engine.packs.manifest import MANIFEST, Pack, open_pack

LARGEST_UNPACKED = 500 * 2**20
MAC_LEFTOVERS = "__MACOSX"


def is_pack(path: Path) -> bool:
    try:
        return (path / MANIFEST).is_file() or (path.suffix.lower() == ".zip" and path.is_file())
    except OSError:
        return False


def open_folder_or_zip(path: Path, cache_folder: Path) -> Pack:
    if path.is_dir():
        return open_pack(path)
    folder = _unpacked(path, cache_folder)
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


def _unpacked(file: Path, cache_folder: Path) -> Path:
    """The folder bears the zip's name, so that a mistake's place is known at a glance."""
    try:
        data = file.read_bytes()
        folder = cache_folder / "unpacked" / blake2b(data, digest_size=8).hexdigest() / file.name
        if not folder.is_dir():
            _unpack(zipfile.ZipFile(io.BytesIO(data)), folder)
    except (OSError, ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise PackError([Problem(str(file), 1, f"cannot be unpacked: {error}")]) from None
    return folder


def _unpack(archive: zipfile.ZipFile, folder: Path) -> None:
    members = [member for member in archive.infolist() if not member.filename.startswith(MAC_LEFTOVERS)]
    if sum(member.file_size for member in members) > LARGEST_UNPACKED:
        raise ValueError(f"it holds more than {LARGEST_UNPACKED // 2**20} MB")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (whole := Path(scratch, "whole")).mkdir()
        archive.extractall(whole, members)
        try:
            whole.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another process was quicker.
                raise
