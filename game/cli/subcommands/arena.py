"""`arena`: auto-battles under the real rules."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from engine.turns.seeds import seed_text
from game.cli.options import json_option, language_option, mod_option
from game.cli.output import print_json, with_progress
from game.rules.combat.arena.bouts import Result, fight_out
from game.rules.combat.arena.content import read_arena
from game.session.game_session import rules_with


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--runs", type=click.IntRange(min=1), default=100, show_default=True, metavar="N")
@click.option("--seed", default="0", show_default=True, metavar="S")
@click.option("--events", is_flag=True, help="Also print every roll.")
@mod_option
@language_option
@json_option
def arena(file: Path, runs: int, seed: str, events: bool, mods: tuple[str, ...], language: str, as_json: bool) -> None:
    """Fight the battle in a TOML file many times."""
    rules, seed = rules_with(mods), seed_text(seed)
    written = read_arena(file, rules)
    wins = rounds = deaths = 0
    for run in with_progress(range(runs), runs):
        result = fight_out(rules, written, f"{seed}/{run}")
        wins, rounds, deaths = wins + result.is_won, rounds + result.rounds, deaths + bool(result.fallen)
        for event in _events(run, result) if events else ():
            if as_json:
                print_json(event)
            else:
                click.echo(" ".join(f"{name}={value}" for name, value in event.items() if value is not None))
    if as_json:
        print_json({"runs": runs, "wins": wins, "rounds": rounds / runs, "with_a_death": deaths})
    else:
        click.echo(f"won {wins} of {runs}, in {rounds / runs:.1f} rounds on average; a hero fell in {deaths}")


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
