"""`check`: validates content, and lets bots try a mod."""

from dataclasses import asdict
from pathlib import Path

import click

from game.cli.options import json_option, language_option, mod_option, seed_range
from game.cli.output import CHECK_FAILED, FINE, print_json
from game.session.game_session import rules_with
from game.session.mods import find_mod
from game.tools.check import problems_with
from game.tools.check.playtest import problems_in_play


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
