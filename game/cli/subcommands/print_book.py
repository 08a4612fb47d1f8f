"""`print`: the game master's book for a seed."""

from pathlib import Path

import click

from engine.storage.writing import replace_file
from engine.turns.seeds import seed_text
from game.cli.options import game_options, seed_and_options
from game.session.folders import safe_name
from game.session.game_session import rules_with
from game.session.seen_seeds import note_seen


@click.command("print")
@click.option("--seed", required=True, metavar="S", help="Any text.")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help="The default is by the seed."
)
@game_options
def print_book(seed: str, out: Path | None, options: dict[str, str], mods: tuple[str, ...], language: str) -> None:
    """Write the game master's book for a seed, as HTML to print."""
    from game.tools.gm_book.render import book_for

    typed, options = seed_and_options(seed, options, mods)
    seed = seed_text(typed or "")
    book = book_for(rules_with(mods), seed, options, language)
    note_seen(seed)
    file = out or Path(file_name_for(seed, options.get("adventure"), language))
    replace_file(file, book.encode(errors="replace"))
    click.echo(file)


def file_name_for(seed: str, adventure: str | None, language: str) -> str:
    """Return the default name of a book's file.

    >>> file_name_for("42", None, "en"), file_name_for("../Con", "toll_fort", "ru")[:18]
    ('book-42-en.html', 'book-con-toll_fort')
    """
    return f"book-{safe_name('-'.join(filter(None, (seed, adventure))))}-{language}.html"
