"""`dump`: all loaded content."""

from typing import Any

import click

from engine.packs.content_types import as_written, content_type
from engine.packs.loading import Rules
from game.cli.options import json_option, language_option, mod_option
from game.cli.output import print_json
from game.session.game_session import rules_with


@click.command()
@mod_option
@language_option
@json_option
def dump(mods: tuple[str, ...], language: str, as_json: bool) -> None:
    """List all loaded content by id. With --json, every value of it."""
    content = _content_of(rules_with(mods))
    if as_json:
        print_json(content)
        return
    for collection, entries in content.items():
        click.echo(f"{collection} ({len(entries)})")
        for key, entry in entries.items():
            name = entry["name"].get(language) or entry["name"]["en"]
            click.echo(f"  {key}" if name == key else f"  {key:<28} {name}")


def _content_of(rules: Rules) -> dict[str, dict[str, Any]]:
    """Return all content as it is written. What has no name, such as a passage, is named by its id."""
    languages = rules.catalogue.languages
    content: dict[str, dict[str, Any]] = {}
    for collection, kind in sorted(rules.registry.collections.items()):
        entries: dict[str, Any] = dict(rules.content[kind])
        content[collection] = {
            key: {"name": dict.fromkeys(languages, key), **as_written(entry, content_type(kind), rules.catalogue)}
            for key, entry in entries.items()
        }
    # An item has a price only if it is sold, an AC only if it is armour, and so on.
    for key, item in content["items"].items():
        content["items"][key] = {name: value for name, value in item.items() if value is not None}
    return content
