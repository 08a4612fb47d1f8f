"""Gathers the licences of Python and of each library in the folder."""

import platform
import re
import shutil
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from scripts.build.modules import libraries

LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
PREFACE = """\
This program holds the following, each under the licence in the folder of its name.
Python brings OpenSSL (Apache 2.0), libffi and Expat (MIT), zlib (zlib), bzip2 and libuuid (BSD), and xz and SQLite
(public domain). tcod brings SDL (zlib). Of PyInstaller there is only the part that starts the program.
"""


def write_licences(folder: Path) -> None:
    """Write a folder for each library, and a list of them all."""
    # Windows keeps Python's licence at the top, and other systems with the standard library.
    places = (Path(sys.base_prefix), Path(sysconfig.get_path("stdlib")))
    _copy({Path(file.name): file for place in places for file in place.glob("LICENSE*.txt")}, folder / "Python")
    lines = [PREFACE, f"Python {platform.python_version()}"]
    for library in (*libraries(), distribution("pyinstaller")):
        listed = [file for file in library.files or () if file.parts[0].endswith(".dist-info")]
        found = {Path(*file.parts[1:]): Path(file.locate()) for file in listed}
        _copy({name: file for name, file in found.items() if LICENCE_FILE.search(str(name))}, folder / library.name)
        lines.append(f"{library.name} {library.version}")
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _copy(files: dict[Path, Path], folder: Path) -> None:
    if not files:
        print(f"Warning: {folder.name} is installed without its licence. Add it by hand.", file=sys.stderr)
    for name, file in files.items():
        target = folder.joinpath(*(part for part in name.parts if part != "licenses"))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)
