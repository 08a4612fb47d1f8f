"""`sim`: bots play."""

from pathlib import Path

import click

from engine.packs.loading import Rules
from engine.turns.seeds import Seed, Seeds
from engine.values.frozen import frozen
from game.bots import BOTS, make_bot
from game.cli.bot_games import BotGame, play_game, report_games
from game.cli.options import game_options, json_option, record_option, seeds_options
from game.cli.parallel.jobs import spread
from game.rules.core.options import settled_options
from game.session.game_session import rules_with

MOST_COMMANDS = 50_000


@frozen
class Simulation:
    """All that a worker needs to play a seed."""

    bot: str
    options: dict[str, str]
    most_commands: int
    records: bool
    log_in: str | None

    def __call__(self, rules: Rules, seed: Seed) -> BotGame:
        bot = make_bot(self.bot, str(seed), rules.content)
        return play_game(
            rules, seed, self.options, bot, self.bot, self.most_commands, records=self.records, log_in=self.log_in
        )


@click.command()
@seeds_options
@click.option("--bot", type=click.Choice(BOTS), default="careful", show_default=True)
@click.option("--max-commands", type=click.IntRange(min=0), default=MOST_COMMANDS, show_default=True, metavar="N")
@record_option
@click.option("--log", is_flag=True, help="Also print each game's whole log.")
@game_options
@json_option
def sim(
    seeds: Seeds,
    jobs: int | None,
    scheduler: str | None,
    bot: str,
    max_commands: int,
    record: Path | None,
    log: bool,
    options: dict[str, str],
    mods: tuple[str, ...],
    language: str,
    as_json: bool,
) -> None:
    """Let a bot play each seed."""
    settled_options(rules_with(mods).content, options)
    simulation = Simulation(bot, options, max_commands, record is not None, language if log else None)
    report_games(spread(simulation, mods, seeds, jobs, scheduler), record, as_json=as_json)
