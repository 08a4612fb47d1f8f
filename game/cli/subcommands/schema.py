"""`schema`: a JSON Schema for the files of a pack."""

import json

import click

from engine.packs.json_schema import content_schema, manifest_schema
from game.cli.options import mod_option
from game.session.game_session import rules_with


@click.command()
@click.option("--manifest", is_flag=True, help="The schema of pack.toml, and not of the other files.")
@mod_option
def schema(manifest: bool, mods: tuple[str, ...]) -> None:
    """Print a JSON Schema, which gives an editor completion in a pack's TOML."""
    click.echo(json.dumps(manifest_schema() if manifest else content_schema(rules_with(mods).registry), indent=1))
