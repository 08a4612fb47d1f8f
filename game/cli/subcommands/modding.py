"""`new-mod`, `check` and `schema`: start a mod, look for its mistakes, and describe its files to an editor."""

import json
import re
from dataclasses import asdict
from pathlib import Path

import click

from engine.errors import SetupError, WriteError
from engine.packs.json_schema import content_schema, manifest_schema
from engine.packs.manifest import LONGEST_NAME
from engine.storage.writing import replace_file
from game.cli.options import json_option, language_option, mod_option, seed_range
from game.cli.output import CHECK_FAILED, FINE, print_json
from game.session.folders import as_argument, data_folder
from game.session.game_session import rules_with
from game.session.mods import find_mod
from game.tools.check import problems_with
from game.tools.check.playtest import problems_in_play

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


@click.command()
@click.argument("pack", required=False)
@click.option("--seeds", type=seed_range, default="1..5", show_default=True, metavar="A..B", help="Plans to lay out.")
@mod_option
@language_option
@json_option
@click.pass_context
def check(
    context: click.Context, pack: str | None, seeds: range, mods: tuple[str, ...], language: str, as_json: bool
) -> None:
    """Look for mistakes in a pack, or in the game's own content. Exits 1 if there are any."""
    names = [*mods, *([pack] if pack else [])]
    copies: list[Path] = []
    problems = problems_with(names, seeds, copies)
    for copy in copies:
        click.echo(f"{copy} is not read: it is a copy of another file", err=True)
    if names and not problems:
        problems = problems_in_play(find_mod(names[-1]), rules_with(names))
    for problem in problems:
        if as_json:
            print_json(asdict(problem))
        else:
            click.echo(str(problem))
    click.echo(f"{len(problems)} found" if problems else "no problems", err=True)
    context.exit(CHECK_FAILED if problems else FINE)


@click.command()
@click.option("--manifest", is_flag=True, help="The schema of pack.toml, and not of the other files.")
@mod_option
def schema(manifest: bool, mods: tuple[str, ...]) -> None:
    """Print a JSON Schema, which gives an editor completion in a pack's TOML."""
    click.echo(json.dumps(manifest_schema() if manifest else content_schema(rules_with(mods).registry), indent=1))
