"""Which modules are built in, and which are kept out. PyInstaller alone would take just what the game imports."""

import pkgutil
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, packages_distributions
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement

from scripts.build import PACKAGES, PROJECT, ROOT

UNWANTED = {
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "curses", "_curses", "_curses_panel"),  # Other screens.
    *("test", "ensurepip", "venv", "distutils", "lib2to3", "pydoc_data"),  # Python's own tools.
    *("antigravity", "this"),
    *("readline", "_gdbm", "_dbm", "nis", "_crypt", "crypt"),  # They bring libraries under the GPL or its like.
    *("PIL.AvifImagePlugin", "PIL._avif"),  # 5 MB for a format that no pack may use.
}
UNUSED_LIBRARIES = ("fontpkg",)  # The font's package asks for it, and never imports it.


def libraries() -> list[Distribution]:
    """Return the game's libraries, with all that they need on this system."""
    found: dict[str, Distribution] = {}
    waiting: list[str] = list(PROJECT["dependencies"])
    while waiting:
        need = Requirement(waiting.pop())
        if need.name not in UNUSED_LIBRARIES and (not need.marker or need.marker.evaluate({"extra": ""})):
            library = distribution(need.name)
            if library.name not in found:
                found[library.name] = library
                waiting += library.requires or []
    return sorted(found.values(), key=lambda library: library.name.lower())


def included() -> list[str]:
    """Return every module of the game, which imports some by name, and of the standard library, for mods."""
    own = [name for package in PACKAGES for name in _with_submodules(package, [str(ROOT / package)])]
    specs = filter(None, map(find_spec, sorted(sys.stdlib_module_names - UNWANTED)))
    return own + [name for spec in specs for name in _with_submodules(spec.name, spec.submodule_search_locations or [])]


def excluded() -> list[str]:
    """Return the unwanted modules, and all else that is installed, so that a developer's tools do not slip in."""
    needed = {library.name for library in libraries()}
    others = {name for name, owners in packages_distributions().items() if needed.isdisjoint(owners)}
    return sorted(UNWANTED | (others - {*PACKAGES, *sys.stdlib_module_names}))


def _with_submodules(name: str, folders: Iterable[str]) -> Iterator[str]:
    """Yield a module's name and those within it, importing none."""
    yield name
    for folder in folders:
        for inner in pkgutil.iter_modules([folder]):
            if inner.name not in ("__main__", "test", "tests"):
                within = [str(Path(folder, inner.name))] if inner.ispkg else []
                yield from _with_submodules(f"{name}.{inner.name}", within)
