"""`new-mod`, `check` and `schema`: start a mod, look for its mistakes, and describe its files to an editor."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from engine.packs.json_schema import content_schema, manifest_schema
from engine.texts.messages import tr
from engine.turns.seeds import seed_text
from game.cli.built import IS_BUILT
from game.cli.options import json_option, language_option, mod_option, options_from, pairs_option, seed_range
from game.cli.output import CHECK_FAILED, FINE, print_json
from game.session.folders import as_argument
from game.session.game_session import rules_with
from game.session.mods import find_mod
from game.tools.check import problems_with
from game.tools.check.playtest import problems_in_play
from game.tools.new_mods import starters


@click.command("new-mod")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--castle", "is_castle", is_flag=True, help="Write a castle, with no Python.")
@click.option("--seed", metavar="S", help="With --castle: write out this seed's hold, to edit.")
@pairs_option
@language_option
def new_mod(folder: Path, is_castle: bool, seed: str | None, pairs: tuple[str, ...], language: str) -> None:
    """Write a mod with a component, a system, a panel and a test into a new or empty folder, which names it."""
    if (seed is not None and not is_castle) or (pairs and seed is None):
        raise click.UsageError(tr("--seed goes with --castle, and --option level=N with --seed"))
    mod_id, path = starters.id_for(folder, is_castle=is_castle), as_argument(folder)
    if is_castle:
        seed = None if seed is None else seed_text(seed)
        starters.write_mod(folder, starters.castle(mod_id, language, seed, options_from(pairs)))
        click.echo(tr("Wrote the castle {!r}. Its rooms and scenes are in {}. Now try:", mod_id, folder / "book"))
        click.echo(f"  enchanted-land play --dev --mod {path} --adventure {mod_id}\n  enchanted-land check {path}")
    else:
        starters.write_mod(folder, starters.code_mod(mod_id))
        click.echo(tr("Wrote the mod {!r}. Its code is in {}. Now try:", mod_id, folder / "rules.py"))
        click.echo(f"  enchanted-land play --mod {path}\n  enchanted-land check {path}")
        if not IS_BUILT:
            click.echo(f"  python -m pytest {path}")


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
        click.echo(tr("{} is not read: it is a copy of another file", copy), err=True)
    if names and not problems:
        problems = problems_in_play(find_mod(names[-1]), rules_with(names))
    for problem in problems:
        if as_json:
            print_json(asdict(problem))
        else:
            click.echo(str(problem))
    click.echo(tr("{} found", len(problems)) if problems else tr("no problems"), err=True)
    context.exit(CHECK_FAILED if problems else FINE)


@click.command()
@click.option("--manifest", is_flag=True, help="The schema of pack.toml, and not of the other files.")
@mod_option
def schema(manifest: bool, mods: tuple[str, ...]) -> None:
    """Print a JSON Schema, which gives an editor completion in a pack's TOML."""
    click.echo(json.dumps(manifest_schema() if manifest else content_schema(rules_with(mods).registry), indent=1))
