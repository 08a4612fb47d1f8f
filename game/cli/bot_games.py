"""Plays a bot's game in a worker, and prints its line and writes its run in the main process."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from engine import ROOT
from engine.errors import IllegalCommand, RuleError
from engine.packs.loading import Rules
from engine.storage.runs.records import Origin
from engine.storage.runs.writer import write_run
from engine.turns.seeds import Seed
from engine.values.frozen import frozen
from game.bots.playing import Bot, play_on
from game.cli.output import print_json
from game.client.prose import line_of
from game.rules.castle.components import Inside
from game.rules.land.components import Seals
from game.session.folders import RUN, safe_name
from game.session.game_session import GameSession


@frozen
class BotGame:
    """A game's line and its run. The run travels as bytes, since a worker may be on another machine."""

    line: dict[str, Any]
    run: bytes | None


def play_game(
    rules: Rules,
    seed: Seed,
    options: Mapping[str, str],
    bot: Bot,
    bot_name: str,
    most_commands: int,
    *,
    records: bool,
    log_in: str | None = None,
) -> BotGame:
    """Let a bot play a game. With `log_in`, the line has the game's log in that language."""
    with tempfile.TemporaryDirectory() as folder:
        run_file = Path(folder, "game.run") if records else None
        with closing(GameSession.begin(rules, seed, options, run_file, Origin(f"bot:{bot_name}"))) as game_session:
            log, rounds = game_session.log(), 0
            try:
                for news in play_on(game_session, bot, most_commands):
                    log += news if log_in else ()
                    rounds += sum(told.text.id == "news.round" for told in news)
            except (RuleError, IllegalCommand) as error:
                fault = RuleError(f"seed {seed}, command {game_session.commands + 1}: {error}")
                fault.attempt = error.attempt if isinstance(error, RuleError) else None
                raise fault from error
            world = game_session.session.world
            line: dict[str, Any] = {
                "seed": seed,
                "outcome": game_session.outcome or "unfinished",
                "commands": game_session.commands,
                "days": game_session.view().day,
                "digest": game_session.digest(),
                "battles": game_session.chronicle().battles,
                "rounds": rounds,
                "seals": list(world.the(Seals).taken),
                "ended_in": inside.adventure if (inside := world.find(ROOT, Inside)) else None,
            }
        if log_in:
            line["log"] = [rules.catalogue.render(line_of(told), log_in) for told in log]
        return BotGame(line, run_file.read_bytes() if run_file else None)


def report_games(games: Iterable[BotGame], record: Path | None, *, as_json: bool) -> None:
    """Print each game's line after writing its run, so a stopped search has a whole file for every line."""
    outcomes = Counter[str]()
    for game in games:
        if record and game.run:
            write_run(record / (safe_name(str(game.line["seed"])) + RUN), game.run)
        outcomes[game.line["outcome"]] += 1
        if as_json:
            print_json(game.line)
        else:
            summary = "seed {seed}: {outcome} on day {days}, {commands} commands, digest {digest}".format_map(game.line)
            click.echo("\n".join([*game.line.get("log", ()), summary]))
    if not as_json:
        click.echo(", ".join(f"{outcomes[outcome]} {outcome}" for outcome in ("won", "lost", "unfinished")))
