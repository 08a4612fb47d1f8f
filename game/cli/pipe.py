"""`pipe`: a game on standard input and output, for bots and tools in any language."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from engine.errors import EngineError, IllegalCommand
from game.api import Game
from game.cli.options import game_options, json_option
from game.table import SEATS


@click.command()
@click.option("--seed", metavar="S", help="Any text. The default is a random one.")
@click.option("--seat", type=click.Choice(SEATS), help="See and act as this seat. The default is whichever is to act.")
@click.option("--record", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help="Write the run.")
@game_options
@json_option
def pipe(
    seed: str | None,
    seat: str | None,
    record: Path | None,
    options: dict[str, str],
    mods: tuple[str, ...],
    language: str,
    as_json: bool,
) -> None:
    """Read a JSON command a line, and write a JSON reply a line, and one at the start."""
    with Game.new(seed, options=options, mods=mods, record=record) as game:
        _write(_state(game, seat, []))
        for line in sys.stdin.buffer:
            try:
                _write(_state(game, seat, game.apply(_parsed(line), seat)))
            except EngineError as error:
                _write({"error": str(error)})


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise IllegalCommand(f"a command is one line of JSON in UTF-8: {error}") from None


def _state(game: Game, seat: str | None, events: list[dict[str, Any]]) -> dict[str, Any]:
    view, choices = game.view(seat), game.choices(seat)
    return {"outcome": game.outcome, "acting": game.acting, "events": events, "choices": choices, "view": view}


def _write(reply: dict[str, Any]) -> None:
    """In ASCII, so the two ends need not agree on a locale."""
    click.echo(json.dumps(reply))
