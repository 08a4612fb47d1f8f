"""`sim`: bots play."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from engine.errors import IllegalCommand, RuleError
from game.bots import BOTS, make_bot
from game.bots.playing import play_on
from game.cli.options import game_options, json_option, seed_range
from game.cli.output import print_json, with_progress
from game.cli.workers import for_each_seed
from game.content.variants import settled_options
from game.table import Table, rules_with
from game.view.prose import line_of

MOST_COMMANDS = 50_000


@dataclass(frozen=True, slots=True)
class Simulation:
    """All that a worker needs to play a seed. With `log_in`, the result has the game's log in that language."""

    bot: str
    options: dict[str, str]
    mods: tuple[str, ...]
    most_commands: int
    record: Path | None
    log_in: str | None

    def play(self, seed: int) -> dict[str, Any]:
        run_file = self.record / f"{seed}.run" if self.record else None
        with closing(Table.begin(rules_with(self.mods), seed, self.options, run_file)) as table:
            log = table.log()
            try:
                for news in play_on(table, make_bot(self.bot, table.seed, table.rules.content), self.most_commands):
                    log += news if self.log_in else ()
            except (RuleError, IllegalCommand) as error:
                raise RuleError(f"seed {seed}, command {table.commands + 1}: {error}") from error
            result: dict[str, Any] = {
                "seed": seed,
                "outcome": table.outcome or "unfinished",
                "commands": table.commands,
                "days": table.view().day,
                "digest": table.digest(),
            }
            if self.log_in:
                result["log"] = [table.rules.catalogue.render(line_of(line), self.log_in) for line in log]
            return result


@click.command()
@click.option("--seeds", type=seed_range, required=True, metavar="A..B", help="Both ends are included.")
@click.option("--bot", type=click.Choice(BOTS), default="careful", show_default=True)
@click.option("--max-commands", type=click.IntRange(min=0), default=MOST_COMMANDS, show_default=True, metavar="N")
@click.option("--record", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Write DIR/SEED.run.")
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="Processes. The default is one a core.")
@click.option("--log", is_flag=True, help="Also print each game's whole log.")
@game_options
@json_option
def sim(
    seeds: range,
    bot: str,
    max_commands: int,
    record: Path | None,
    jobs: int | None,
    log: bool,
    options: dict[str, str],
    mods: tuple[str, ...],
    language: str,
    as_json: bool,
) -> None:
    """Let a bot play each seed."""
    settled_options(rules_with(mods).content, options)
    simulation = Simulation(bot, options, mods, max_commands, record, language if log else None)
    outcomes = Counter[str]()
    for result in with_progress(for_each_seed(simulation.play, seeds, jobs), len(seeds)):
        outcomes[result["outcome"]] += 1
        if as_json:
            print_json(result)
        else:
            summary = "seed {seed}: {outcome} on day {days}, {commands} commands, digest {digest}".format_map(result)
            click.echo("\n".join([*result.get("log", ()), summary]))
    if not as_json:
        click.echo(", ".join(f"{outcomes[outcome]} {outcome}" for outcome in ("won", "lost", "unfinished")))
