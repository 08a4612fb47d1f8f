"""Makes the folder: runs PyInstaller, adds the files that the game reads, and takes out what it does not need."""

import shutil
from pathlib import Path

import PyInstaller.__main__

from scripts.build import INNER, NAME, PACKAGES, PROJECT, ROOT, modules
from scripts.build.licences import write_licences

LOCALES_READ = ("root", "en")
# Every Linux has these, and a copy that is older than the system's stops its graphics driver from loading.
SYSTEM_LIBRARIES = ("libstdc++.so.6", "libgcc_s.so.1")


def freeze(scratch: Path) -> Path:
    """Build the folder somewhere in `scratch`, and return it."""
    PyInstaller.__main__.run(
        [
            str(Path(__file__).with_name("program.py")),
            *("--name", NAME, "--contents-directory", INNER, "--paths", str(ROOT), "--noupx", "--log-level", "WARN"),
            *("--distpath", str(scratch / "dist"), "--workpath", str(scratch / "work"), "--specpath", str(scratch)),
            *("--collect-data", "fontpkg_jetbrains_mono"),
            *(f"--hidden-import={name}" for name in modules.included()),
            *(f"--exclude-module={name}" for name in modules.excluded()),
        ]
    )
    folder = scratch / "dist" / NAME
    _add_game_files(folder / INNER)
    _write_version(folder / INNER)
    _trim(folder / INNER)
    _copy_folder(ROOT / "docs", folder / "docs")
    for page in ROOT.glob("*.md"):
        shutil.copy(page, folder)
    write_licences(folder / "licences")
    return folder


def _add_game_files(inner: Path) -> None:
    """Lay the game out as its wheel does. The source is there too, as the key of the packs' cache is made from it."""
    for package in PACKAGES:
        _copy_folder(ROOT / package, inner / package)
    _copy_folder(ROOT / "data", inner / "game" / "_data")


def _write_version(inner: Path) -> None:
    """Write what `--version` reads. An installed game's own record may be stale, and names the builder's folders."""
    package = NAME.replace("-", "_")
    for copied in inner.glob(f"{package}-*.dist-info"):
        shutil.rmtree(copied)
    (info := inner / f"{package}-{PROJECT['version']}.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {NAME}\nVersion: {PROJECT['version']}\n", "utf-8")


def _trim(inner: Path) -> None:
    for name in SYSTEM_LIBRARIES:
        (inner / name).unlink(missing_ok=True)
    # For a .po file Babel asks only whether its locale has a file, and writes a date in English. The rest is 30 MB.
    for file in (inner / "babel" / "locale-data").glob("*.dat"):
        if file.stem not in LOCALES_READ:
            file.write_bytes(b"")


def _copy_folder(source: Path, target: Path) -> None:
    shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__", ".*"), dirs_exist_ok=True)
