"""`rules`: the rulebook, as Markdown."""

from collections.abc import Iterator

import click

from engine.packs.loading import Rules
from engine.texts.catalogue import Text
from game.cli.options import language_option, mod_option
from game.client.content.rulebook import Chapter
from game.rules.core.view.rulebook_tables import rule_table
from game.session.game_session import rules_with


@click.command()
@mod_option
@language_option
def rules(mods: tuple[str, ...], language: str) -> None:
    """Print the rules, as Markdown."""
    click.echo("\n\n".join(_blocks(rules_with(mods), language)))


def _blocks(loaded: Rules, language: str) -> Iterator[str]:
    def say(message: Text) -> str:
        return loaded.catalogue.render(message, language)

    yield f"<!-- Made by `enchanted-land rules --lang {language}` from data/base/rules. -->"
    yield f"# {say(Text('ui.rules'))}"
    for chapter in loaded.content[Chapter].values():
        yield f"## {say(Text(chapter.name))}"
        for part in chapter.parts:
            if part.text:
                yield (f"**{say(Text(f'ui.rules.{part.mark}'))}** " if part.mark else "") + say(Text(part.text))
            if part.table:
                heading, *rows = ([say(cell) for cell in row] for row in rule_table(loaded.content, part.table))
                yield "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows))
