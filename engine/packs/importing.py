"""Imports a mod's folder as a package, so that its files can import each other with `from . import …`."""

import importlib.machinery
import importlib.util
import sys
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from pathlib import Path
from types import ModuleType

from engine.errors import RegistrationError
from engine.texts.messages import tr

PREFIX = "mod_"
PACKAGE_FILE = "__init__.py"


class _SourceLoader(importlib.machinery.SourceFileLoader):
    """Compiles from source each time: a cached .pyc can outlive an edit made within the same second."""

    def path_stats(self, path: str) -> dict[str, int]:
        raise OSError


class _ModFinder:
    """Finds the modules within the packages of mods."""

    def __init__(self) -> None:
        self.packages: set[str] = set()

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: ModuleType | None = None, /
    ) -> importlib.machinery.ModuleSpec | None:
        spec = importlib.machinery.PathFinder.find_spec(name, path) if _package_of(name) in self.packages else None
        if spec and spec.origin and isinstance(spec.loader, importlib.machinery.SourceFileLoader):
            spec.loader = _SourceLoader(name, spec.origin)
        return spec


_FINDER = _ModFinder()


def import_mod(file: Path, sources: Iterable[Path]) -> ModuleType:
    """Run a mod's file as a module of its folder. The package is named by its `sources`, so an edit makes a new one."""
    contents = b"".join(bytes(one) + one.read_bytes() for one in (file, *sources))
    package = PREFIX + blake2b(contents, digest_size=8).hexdigest()
    name = package if file.name == PACKAGE_FILE else f"{package}.{file.stem.replace('.', '_')}"
    if package not in sys.modules:
        if _FINDER not in sys.meta_path:
            sys.meta_path.insert(0, _FINDER)
        _FINDER.packages.add(package)
        importlib.machinery.PathFinder.invalidate_caches()
        try:
            _run(package, file.with_name(PACKAGE_FILE), [str(file.parent)])
            if name not in sys.modules:
                _run(name, file, None)
        except BaseException as error:
            for loaded in [one for one in sys.modules if _package_of(one) == package]:
                del sys.modules[loaded]
            sibling = error.name if isinstance(error, ModuleNotFoundError) else None
            if sibling and file.with_name(f"{sibling}.py").exists():
                advice = tr(
                    "a mod imports its own files with a dot: from . import {}, or from .{} import …", sibling, sibling
                )
                raise RegistrationError(advice).with_traceback(error.__traceback__) from None
            raise
    return sys.modules[name]


def files_of_package(module: ModuleType) -> list[str]:
    """Return the files that have been imported of the package that a module is in."""
    package = _package_of(module.__name__)
    modules = [one for name, one in list(sys.modules.items()) if _package_of(name) == package]
    return [file for one in modules if (file := getattr(one, "__file__", None))]


def _run(name: str, file: Path, folders: list[str] | None) -> None:
    spec = importlib.machinery.ModuleSpec(name, loader := _SourceLoader(name, str(file)), origin=str(file))
    spec.submodule_search_locations, spec.has_location = folders, folders is None or file.exists()
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if spec.has_location:
        loader.exec_module(module)


def _package_of(name: str) -> str:
    return name.partition(".")[0]
