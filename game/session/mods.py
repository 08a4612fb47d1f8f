"""Finds the base pack and the mods. Nothing here runs a mod's code."""

import filecmp
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from engine.errors import PackError, Problem, SetupError
from engine.packs.files.finding import entries_of, is_pack, open_folder_or_zip, package_folders, packs_in, why_no_pack
from engine.packs.files.listing import files_in
from engine.packs.manifest import MANIFEST, Pack, open_pack
from engine.packs.ordering import version_key
from engine.packs.suggestions import suggestion
from engine.texts.catalogue import Text, text
from engine.texts.messages import tr
from game.session.folders import data_folder, home_folder

PathLike = str | os.PathLike[str]
ENTRY_POINT_GROUP = "enchanted_land.mods"


def base_pack() -> Pack:
    return open_pack(data_folder() / "base")


def installed_mods(problems: list[Problem] | None = None) -> list[Pack]:
    """Return the player's own mods, then those that come with the game, then packages. Of each, the copy in use.

    One that cannot be opened is left out, and what is wrong with it is added to `problems`.
    """
    return [copies[0] for copies in _installed_copies([] if problems is None else problems)]


def mod_notices(mods: Iterable[PathLike] | None = None) -> list[Text]:
    """Tell which copy is used of each mod that is installed more than once.

    With `mods`, it tells only of those and of what they need, and raises `SetupError` if one cannot be found.
    """
    used = None if mods is None else find_mods(mods)
    return [
        _notice(chosen, other)
        for chosen, *others in ([] if used == [] else _installed_copies([]))
        for other in others
        if (used is None or chosen in used) and not _is_sample(other) and not _are_identical(chosen, other)
    ]


def installed_without_code(mod_id: str) -> Pack | None:
    return next((pack for pack in installed_mods() if pack.manifest.id == mod_id and not pack.manifest.code), None)


def find_mod(name_or_path: PathLike) -> Pack:
    """Find a mod by its path, or among the installed ones by its id or the name of its folder or zip."""
    path = Path(name_or_path)
    if is_pack(path := path.parent if path.name == MANIFEST else path):
        return _open(path)
    name, installed = str(name_or_path), {pack.manifest.id: pack for pack in installed_mods()}
    if name in installed:
        return installed[name]
    named = [entry for entry in _installed_entries() if name in (entry.name, entry.stem)]
    for entry in (*named, path) if name else ():
        if packs_in(entry):
            return _open(entry)
        if problem := why_no_pack(entry):
            raise PackError([problem])
    raise SetupError(tr("no mod {!r}: no such folder or zip holds a {}{}", name, MANIFEST, suggestion(name, installed)))


def find_mods(mods: Iterable[PathLike]) -> list[Pack]:
    return with_needs([find_mod(mod) for mod in ([mods] if isinstance(mods, str | os.PathLike) else mods)])


def with_needs(given: Iterable[Pack]) -> list[Pack]:
    """Add the installed mods that these need, unless those run code: the player alone enables code."""
    packs = list(given)
    for pack in packs:
        for name in pack.manifest.needs:
            if all(other.manifest.id != name for other in packs) and (needed := installed_without_code(name)):
                packs.append(needed)
    return packs


def _installed_copies(problems: list[Problem]) -> list[list[Pack]]:
    """Return the copies of each mod, the one to use first: the newest, and a sample only if there is no other."""
    by_id: dict[str, list[Pack]] = {}
    for pack in _installed_packs(problems):
        by_id.setdefault(pack.manifest.id, []).append(pack)
    return [
        sorted(copies, key=lambda pack: (not _is_sample(pack), version_key(pack.manifest.version)), reverse=True)
        for copies in by_id.values()
    ]


def _installed_packs(problems: list[Problem]) -> Iterator[Pack]:
    for entry in _installed_entries():
        if not (paths := packs_in(entry)) and (problem := why_no_pack(entry)):
            problems.append(problem)
        for path in paths:
            try:
                yield _open(path)
            except PackError as error:
                problems += error.problems


def _installed_entries() -> list[Path]:
    folders = (home_folder() / "mods", data_folder() / "mods")
    return [path for folder in folders for path in entries_of(folder)] + package_folders(ENTRY_POINT_GROUP)


def _is_sample(pack: Pack) -> bool:
    return pack.folder.parent == data_folder() / "mods"


def _are_identical(first: Pack, second: Pack) -> bool:
    """Return whether two copies hold the same files, as a zip and the folder unpacked from it do."""
    try:
        ours, theirs = files_in(first.folder), files_in(second.folder)
        return ours.keys() == theirs.keys() and all(filecmp.cmp(ours[name], theirs[name], False) for name in ours)
    except (OSError, PackError):
        return False


def _notice(chosen: Pack, other: Pack) -> Text:
    is_newer = version_key(chosen.manifest.version) > version_key(other.manifest.version)
    return text(
        "mods.two_versions" if is_newer else "mods.two_copies",
        mod=chosen.manifest.id,
        version=chosen.manifest.version,
        file=_shown(chosen),
        other_version=other.manifest.version,
        other_file=_shown(other),
    )


def _shown(pack: Pack) -> str:
    folder = (home_folder() / "mods").resolve()
    return str(pack.path.relative_to(folder) if pack.path.is_relative_to(folder) else pack.path)


def _open(path: Path) -> Pack:
    return open_folder_or_zip(path, home_folder() / "cache")


def with_enabled(given: tuple[str, ...], enabled: Iterable[str]) -> tuple[str, ...]:
    """Add to the given mods the enabled ones that are still installed, and are not given already."""
    named = {find_mod(mod).manifest.id for mod in given}
    wanted = [name for name in dict.fromkeys(enabled) if name not in named]
    installed = {pack.manifest.id: pack for pack in installed_mods()} if wanted else {}
    # By path, or a folder of that name in the current directory would be run in its place.
    return (*given, *(str(installed[name].path) for name in wanted if name in installed))
