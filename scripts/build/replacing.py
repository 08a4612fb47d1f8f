"""Puts a new build in place of an old one, unless somebody has added to the old one or edited it."""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import click

from scripts.build import INNER

RECORD = Path(INNER, "built.json")


def refuse_unless_replaceable(target: Path) -> None:
    """Raise `ClickException` if `target` holds a file that is not as a build left it."""
    if target.is_symlink() or target.is_file():
        raise click.ClickException(f"{target} is in the way. Move it, or build somewhere else.")
    try:
        built = json.loads((target / RECORD).read_bytes())
    except (OSError, ValueError):
        built = {}
    for name, digest in _digests(target).items():
        if built.get(name) != digest:
            raise click.ClickException(f"{target / name} is not from a build. Move it, or build somewhere else.")


def put_in_place(folder: Path, target: Path) -> None:
    """Record what `folder` holds, and move it to `target`."""
    (folder / RECORD).write_text(json.dumps(_digests(folder), indent=0), "utf-8")
    refuse_unless_replaceable(target)
    if target.exists():
        shutil.rmtree(target)
    folder.rename(target)


def _digests(folder: Path) -> dict[str, str]:
    files = (file for file in sorted(folder.rglob("*")) if file.is_file() and file != folder / RECORD)
    return {file.relative_to(folder).as_posix(): sha256(file.read_bytes()).hexdigest() for file in files}
