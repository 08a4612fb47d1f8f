"""`print`: the game master's book for a seed."""

from contextlib import closing
from pathlib import Path

import click

from engine.errors import LoadError
from engine.storage.writing import replace_file
from engine.turns.seats import PLAYER
from engine.turns.seeds import seed_text
from game.cli.options import game_options, seed_and_options, with_enabled_mods
from game.net.table_file import SUFFIX, read_table_file
from game.session.folders import safe_name
from game.session.game_session import GameSession, rules_with
from game.session.seen_seeds import note_seen


@click.command("print")
@click.argument("game", type=click.Path(path_type=Path), required=False, metavar="[RUN_SAVE_OR_TABLE]")
@click.option("--seed", metavar="S", help="Any text.")
@click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help="The default is by the seed."
)
@game_options
def print_book(
    game: Path | None, seed: str | None, out: Path | None, options: dict[str, str], mods: tuple[str, ...], language: str
) -> None:
    """Write the game master's book for a seed, as HTML to print. That of a game has its heroes' sheets filled in."""
    from game.tools.gm_book.render import book_for

    if (game is None) == (seed is None) or (game and options):
        raise click.UsageError("give either --seed S with any options, or the file of a run, a save or a table")
    if game:
        with closing(_game_in(game, with_enabled_mods(mods))) as game_session:
            rules, seed, options, now = (
                game_session.rules,
                game_session.seed,
                game_session.options,
                game_session.view(PLAYER),
            )
    else:
        typed, options = seed_and_options(seed, options, mods)
        rules, seed, now = rules_with(mods), seed_text(typed or ""), None
    book = book_for(rules, seed, options, language, now)
    note_seen(seed)
    file = out or Path(file_name_for(seed, options.get("adventure"), language))
    replace_file(file, book.encode(errors="replace"))
    click.echo(file)


def _game_in(file: Path, mods: tuple[str, ...]) -> GameSession:
    """Open the game of a run, a save or a table. Nothing is written to it. Raises `LoadError`."""
    if file.suffix.lower() != SUFFIX:
        return GameSession.load(file, mods)
    table_file = read_table_file(file)
    if table_file.run is None:
        raise LoadError(f"the table {file} has not begun its game, so it has no book yet")
    return GameSession.load(file.absolute().parent.parent / table_file.run, mods)


def file_name_for(seed: str, adventure: str | None, language: str) -> str:
    """Return the default name of a book's file.

    >>> file_name_for("42", None, "en"), file_name_for("../Con", "toll_fort", "ru")[:18]
    ('book-42-en.html', 'book-con-toll_fort')
    """
    return f"book-{safe_name('-'.join(filter(None, (seed, adventure))))}-{language}.html"
