"""`arena`: one battle fought many times under the real rules."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

from engine.errors import RuleError
from engine.turns.news import News
from engine.turns.seats import PLAYER
from engine.turns.seeds import seed_text
from engine.turns.session import Session
from game.bots import BOTS, make_bot
from game.bots.playing import Bot
from game.cli.options import json_option, language_option, mod_option, options_from, pairs_option
from game.cli.output import print_json, with_progress
from game.rules.combat.arena.bouts import Result, fight_out
from game.rules.combat.arena.content import read_arena
from game.rules.core.units import HALVES
from game.session.game_session import GameSession, rules_with


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--runs", type=click.IntRange(min=1), default=100, show_default=True, metavar="N")
@click.option("--seed", default="0", show_default=True, metavar="S")
@click.option("--events", is_flag=True, help="Also print every roll.")
@pairs_option
@click.option("--bot", type=click.Choice(BOTS), help="Let a bot play the heroes, and not auto-battle.")
@mod_option
@language_option
@json_option
def arena(
    file: Path,
    runs: int,
    seed: str,
    events: bool,
    pairs: tuple[str, ...],
    bot: str | None,
    mods: tuple[str, ...],
    language: str,
    as_json: bool,
) -> None:
    """Fight the battle in a TOML file many times."""
    rules, seed, options = rules_with(mods), seed_text(seed), options_from(pairs)
    written = read_arena(file, rules)
    wins = rounds = deaths = halves = 0
    for run in with_progress(range(runs), runs):
        player = partial(_play_a_command, make_bot(bot, f"{seed}/{run}", rules.content)) if bot else None
        result = fight_out(rules, written, f"{seed}/{run}", options, player)
        halves += result.losses + result.of_the_fallen
        wins, rounds, deaths = wins + result.is_won, rounds + result.rounds, deaths + bool(result.fallen)
        for event in _events(run, result) if events else ():
            if as_json:
                print_json(event)
            else:
                click.echo(" ".join(f"{name}={value}" for name, value in event.items() if value is not None))
    rp_lost = halves / HALVES / runs
    if as_json:
        print_json({"runs": runs, "wins": wins, "rounds": rounds / runs, "with_a_death": deaths, "rp_lost": rp_lost})
    else:
        means = f"in {rounds / runs:.1f} rounds on average; a hero fell in {deaths}; {rp_lost:.1f} RP lost a fight"
        click.echo(f"won {wins} of {runs}, {means}")


def _play_a_command(bot: Bot, session: Session) -> list[News]:
    seat = GameSession(session)
    if (command := bot.decide(seat)) is None:
        raise RuleError(f"nobody can act after command {session.commands}")
    return session.apply(command, seat.acting or PLAYER)


def _events(run: int, result: Result) -> Iterator[dict[str, Any]]:
    names: dict[int | None, str] = {
        fighter: f"{side}:{number}"
        for side, fighters in result.sides.items()
        for number, fighter in enumerate(fighters)
    }
    for roll in result.rolls:
        yield {
            "run": run,
            "purpose": roll.purpose,
            "actor": names.get(roll.actor),
            "target": names.get(roll.target),
            "faces": list(roll.faces),
            "total": roll.total,
            "need": roll.need,
            "success": roll.success,
        }
