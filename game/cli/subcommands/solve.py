"""`solve`: searches for a winning run."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from engine.errors import IllegalCommand, RuleError
from engine.packs.loading import Rules
from engine.turns.seeds import Seed, Seeds
from engine.values.frozen import frozen
from game.bots.playing import BotSeat
from game.cli.bot_games import BotGame, play_game, report_games
from game.cli.options import game_options, json_option, record_option, seeds_options
from game.cli.parallel.jobs import spread
from game.cli.subcommands.sim import MOST_COMMANDS
from game.client.model import Command
from game.rules.core.options import settled_options
from game.session.game_session import GameSession, rules_with
from game.tools.solver.search import find_a_win


class _ScriptedBot:
    """A bot that plays a given list of commands."""

    def __init__(self, commands: list[Command]) -> None:
        self._commands = iter(commands)

    def decide(self, seat: BotSeat) -> Command | None:
        return next(self._commands, None)


@frozen
class Solving:
    """All that a worker needs to solve a seed. What it finds is played again from the start, and that is reported."""

    options: dict[str, str]
    most_tried: int
    records: bool

    def __call__(self, rules: Rules, seed: Seed) -> BotGame:
        with closing(GameSession.begin(rules, seed, self.options)) as game_session:
            try:
                commands, tried = find_a_win(game_session, self.most_tried)
            except (RuleError, IllegalCommand) as error:
                raise RuleError(f"seed {seed}, command {game_session.commands + 1}: {error}") from error
        game = play_game(
            rules, seed, self.options, _ScriptedBot(commands), "solver", len(commands), records=self.records
        )
        return replace(game, line=game.line | {"tried": tried})


@click.command()
@seeds_options
@click.option(
    "--max-commands",
    type=click.IntRange(min=0),
    default=MOST_COMMANDS,
    show_default=True,
    metavar="N",
    help="Give a seed up after trying so many, those taken back included.",
)
@record_option
@game_options
@json_option
def solve(
    seeds: Seeds,
    jobs: int | None,
    scheduler: str | None,
    max_commands: int,
    record: Path | None,
    options: dict[str, str],
    mods: tuple[str, ...],
    language: str,
    as_json: bool,
) -> None:
    """Search each seed for a winning run."""
    settled_options(rules_with(mods).content, options)
    solving = Solving(options, max_commands, record is not None)
    report_games(spread(solving, mods, seeds, jobs, scheduler), record, as_json=as_json)
