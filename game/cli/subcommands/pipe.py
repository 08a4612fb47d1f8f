"""`pipe`: a game on standard input and output, for bots and tools in any language."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from engine.errors import EngineError, IllegalCommand, RuleError
from engine.turns.news import GM
from engine.turns.seeds import random_seed
from game.bots.seat_filler import SeatFiller
from game.cli.options import game_options, json_option, seed_and_options
from game.cli.output import report_and_tell
from game.rules.core.seat_names import PLAYER_SEATS, SEATS
from game.session.api import Game, event_of
from game.session.game_session import GameSession, rules_with

MOST_BOT_COMMANDS = 1000


@click.command()
@click.option("--seed", metavar="S", help="Any text. The default is a random one.")
@click.option("--seat", type=click.Choice(SEATS), help="Sit here, with bots in the other seats. The default is all.")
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
    seed, options = seed_and_options(seed, options, mods)
    seed, options = seed or random_seed(), _with_room_for(seat) | options
    with closing(GameSession.begin(rules_with(mods), seed, options, record)) as game_session:
        if seat and seat not in game_session.seats:
            raise click.UsageError(f"these options leave no seat {seat!r}")
        game, bots = (
            Game(game_session),
            SeatFiller(game_session, [other for other in game_session.seats if seat and other != seat]),
        )

        def let_bots_play() -> Iterator[dict[str, Any]]:
            """Yield the bots' events until the game waits for this seat. A game master may step in after each."""
            for _ in range(1 if seat == GM else MOST_BOT_COMMANDS):
                if not (seat and bots.act([seat])):
                    return
                yield from (event_of(line, game_session.rules.catalogue) for line in game_session.latest_news(seat))

        _write(_state(game, seat, [] if seat == GM else list(let_bots_play())))
        for line in sys.stdin.buffer:
            try:
                events = game.apply(_parsed(line), seat) if line.strip() or not bots.seats else []
                _write(_state(game, seat, [*events, *let_bots_play()]))
            except EngineError as error:
                _write({"error": str(error)})
                if isinstance(error, RuleError):
                    report_and_tell(error)


def _with_room_for(seat: str | None) -> dict[str, str]:
    if seat == GM:
        return {"gm": "person"}
    return {"players": str(PLAYER_SEATS.index(seat) + 1)} if seat else {}


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise IllegalCommand(f"a command is one line of JSON in UTF-8: {error}") from None


def _state(game: Game, seat: str | None, events: list[dict[str, Any]]) -> dict[str, Any]:
    view, choices = game.view(seat), game.choices(seat)
    return {"outcome": game.outcome, "acting": game.acting, "events": events, "choices": choices, "view": view}


def _write(reply: dict[str, Any]) -> None:
    """Print a reply in ASCII, so the two ends need not agree on a locale."""
    click.echo(json.dumps(reply))
