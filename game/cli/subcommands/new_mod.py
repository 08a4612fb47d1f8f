"""`new-mod`: writes a working mod with a test."""

import re
from pathlib import Path

import click

from engine.errors import SetupError, WriteError
from engine.packs.manifest import LONGEST_NAME
from engine.storage.writing import replace_file
from game.session.folders import as_argument, data_folder

PLACEHOLDER = "my_mod"
TAKEN_IDS = ("base", "engine")


@click.command("new-mod")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def new_mod(folder: Path) -> None:
    """Write a mod with a component, a system, a panel and a test into a new or empty folder, which names it."""
    mod_id, template = (
        re.sub(r"\W+", "_", folder.resolve().name.lower()).strip("_")[:LONGEST_NAME],
        data_folder() / "new_mod",
    )
    if not mod_id or mod_id in TAKEN_IDS:
        raise SetupError(f"a mod takes its id from its folder, and cannot be called {folder.resolve().name!r}")
    try:
        if folder.exists() and any(folder.iterdir()):
            raise SetupError(f"{folder} is not empty; name a new folder")
        for file in (file for suffix in ("toml", "py", "po") for file in template.rglob(f"*.{suffix}")):
            copy = folder / str(file.relative_to(template)).replace(PLACEHOLDER, mod_id)
            replace_file(copy, file.read_text("utf-8").replace(PLACEHOLDER, mod_id).encode())
    except OSError as error:
        raise WriteError(f"cannot write {folder}: {error.strerror}") from None
    path = as_argument(folder)
    click.echo(f"Wrote the mod {mod_id!r}. Its code is in {folder / 'rules.py'}. Now try:")
    click.echo(f"  enchanted-land play --mod {path}\n  enchanted-land check {path}\n  python -m pytest {path}")
