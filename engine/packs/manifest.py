"""A pack's `pack.toml`, and running the code that it names."""

import contextlib
import importlib
import traceback
from collections.abc import Iterator
from dataclasses import field
from pathlib import Path
from types import ModuleType

import msgspec

from engine.ecs.components import field_types
from engine.ecs.registry import Registry
from engine.errors import EngineError, PackError, Problem
from engine.packs.files.limits import LARGEST_PACK, LARGEST_SMALL_FILE, size_in_words
from engine.packs.files.listing import files_in
from engine.packs.files.toml_files import KeyPath, read_toml
from engine.packs.importing import files_of_package, import_mod
from engine.packs.validation import Validator
from engine.texts.messages import tr
from engine.values.frozen import frozen

MANIFEST = "pack.toml"
FORMAT_VERSION = 1
LONGEST_NAME = 64
NOT_CONTENT = ((MANIFEST,), ("pyproject.toml",))


@frozen
class Manifest:
    """What a pack says about itself.

    `code` is a `.py` file in the pack or an installed module, with a function `setup(registry)`.

    `version` is raised whenever that code changes what a command does. `needs` lists packs, each with its least
    version or "". It loads after those, and `after` or `before` the packs named there if they are in play.
    `renamed` gives, by kind, the id that stands for each one that older saves may hold.
    """

    id: str
    version: str
    code: str = ""
    needs: dict[str, str] = field(default_factory=dict, hash=False)
    after: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    renamed: dict[str, dict[str, str]] = field(default_factory=dict, hash=False)
    format: int = FORMAT_VERSION


@frozen
class Pack:
    """A pack's folder and manifest. The `folder` of one that came from an `archive` is in the cache."""

    folder: Path
    manifest: Manifest
    archive: Path | None = None

    @property
    def path(self) -> Path:
        """The folder or zip that its owner knows it by."""
        return self.archive or self.folder

    def files(self, *suffixes: str) -> list[Path]:
        """Return its files of these kinds, in an order that is the same on every system.

        Those of a pack within it, such as a backup or a build, are left out. Raises `PackError` past a limit.
        """
        listed = files_in(self.folder)
        inner = [parts[:-1] for parts in listed if parts[1:] and parts[-1] == MANIFEST and _is_manifest(listed[parts])]
        found = [
            file
            for parts, file in listed.items()
            if file.suffix.lower() in suffixes
            and parts not in NOT_CONTENT
            and not any(parts[: len(folder)] == folder for folder in inner)
        ]
        with contextlib.suppress(OSError):  # Reading a file will tell what is wrong with it.
            if sum(file.stat().st_size for file in found) > LARGEST_PACK:
                raise PackError([Problem(str(self.folder), 1, tr("holds more than {}", size_in_words(LARGEST_PACK)))])
        return found

    def problem(self, path: KeyPath, message: str) -> Problem:
        """Return a problem at these keys of its manifest."""
        return read_toml(self.folder / MANIFEST).problem(path, message)

    def set_up(self, registry: Registry) -> None:
        if self.manifest.code:
            try:
                (module := self._module()).setup(registry)
                if registry.mod:
                    own = (file for file in files_of_package(module) if Path(file).is_relative_to(self.folder))
                    registry.mod_files |= dict.fromkeys(own, registry.mod)
            except Exception as error:
                cause = str(error) if isinstance(error, EngineError) else f"{type(error).__name__}: {error}"
                file, line = self._place_of(error)
                raise PackError(
                    [Problem(file, line, tr("{!r} cannot be set up: {}", self.manifest.id, cause))]
                ) from error

    def _place_of(self, error: Exception) -> tuple[str, int]:
        """Return the last line of the pack's own code that an error came through, or else the manifest."""
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((str(error.filename), error.lineno or 1))
        own = (place for place in reversed(places) if Path(place[0]).is_relative_to(self.folder))
        return next(own, (str(self.folder / MANIFEST), 1))

    def _module(self) -> ModuleType:
        if not self.manifest.code.endswith(".py"):
            return importlib.import_module(self.manifest.code)
        return import_mod(self.folder / self.manifest.code, self.files(".py"))


def _is_manifest(file: Path) -> bool:
    """Return whether a file of that name has an id, and so is not content such as a pack of wolves."""
    with contextlib.suppress(PackError):
        return isinstance(read_toml(file, largest=LARGEST_SMALL_FILE).tables.get("id"), str)
    return False


class ManifestError(PackError):
    """A faulty manifest. `pack` has what could be made of it, so that the other files can be checked all the same."""

    pack: Pack


def open_pack(folder: Path) -> Pack:
    """Read a pack's manifest, running none of its code. Raises `PackError`."""
    source = read_toml(folder / MANIFEST, largest=LARGEST_SMALL_FILE)
    if type(written := source.tables.get("format")) is int and written > FORMAT_VERSION:
        refusal = tr("this pack is of format version {}, for a newer game; this one reads {}", written, FORMAT_VERSION)
        raise PackError([source.problem(("format",), refusal)])
    validator = Validator(source, {}, {}, {})
    if isinstance(renamed := source.tables.get("renamed"), dict):
        renamed.update({kind: dict(_undotted(ids)) for kind, ids in renamed.items() if isinstance(ids, dict)})
    checked = validator.check(source.tables, Manifest, ())
    for key in ("id", "version"):
        if isinstance(name := checked.get(key), str) and not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            validator.report((key,), tr("expected 1 to {} printable characters", LONGEST_NAME))
            del checked[key]
    if not validator.problems:
        return Pack(folder.resolve(), msgspec.convert(checked, Manifest))
    error = ManifestError(validator.problems)
    sound = {key: value for key, value in checked.items() if _is_sound(key, value)}
    error.pack = Pack(folder.resolve(), msgspec.convert({"id": folder.name, "version": "0", **sound}, Manifest))
    raise error


def _undotted(table: dict[str, object]) -> Iterator[tuple[str, object]]:
    """Yield the values by their whole keys, so that an id with a dot in it needs no quotes."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", one) for inner, one in _undotted(value))
        else:
            yield key, value


def _is_sound(key: str, value: object) -> bool:
    try:
        msgspec.convert(value, field_types(Manifest)[key])
    except msgspec.ValidationError:
        return False
    return True
