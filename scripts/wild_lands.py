"""Measures wild lands: how much whole games differ, and that each hold can be laid out, walked and built in time."""

import time
from collections import Counter
from contextlib import closing
from functools import cache
from itertools import combinations, permutations
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import click

from engine import ROOT
from engine.scenes.content_index import ContentIndex
from engine.turns.agenda import Setup
from game.bots import make_bot
from game.bots.playing import play_on
from game.cli.options import seed_range
from game.cli.parallel.workers import for_each_seed
from game.rules.castle.components import Inside
from game.rules.castle.content import Adventure
from game.rules.castle.generation.spawning import build_castle
from game.rules.land.components import Seals
from game.rules.wild.components import Deal
from game.rules.wild.holds.content import SetPiece
from game.session.game_session import GameSession, rules_with
from game.tools.check.holds import hold_faults

MOST_COMMANDS, FIRST_SEALS, LANDS_TIMED = 20_000, 5, 20
SAGA = {"preset": "saga"}


class Played(NamedTuple):
    """`story` is the id of each line of story that was told, and `log` every line in each language."""

    outcome: str
    days: int
    battles: Counter[str]
    seals: tuple[str, ...]
    castles: set[str]
    story: set[str]
    log: dict[str, list[str]]


def _play(seed: int) -> Played:
    rules = rules_with()
    with closing(GameSession.begin(rules, seed, SAGA)) as game:
        world, lines, battles = game.session.world, list(game.session.log), Counter[str]()
        for news in play_on(game, make_bot("careful", game.seed, rules.content), MOST_COMMANDS):
            lines += news
            place = inside.adventure if (inside := world.find(ROOT, Inside)) else "road"
            battles[place] += game.chronicle().battles - battles.total()
        seals = world.the(Seals).taken
        return Played(
            game.outcome or "unfinished",
            game.view().day,
            +battles,
            seals,
            {site for site in seals[:FIRST_SEALS] if site in rules.content[Adventure]},
            {line.text.id for line in lines if line.kind == "story"},
            {one: [rules.catalogue.render(line.text, one) for line in lines if not line.roll] for one in ("en", "ru")},
        )


@cache
def _index() -> ContentIndex:
    return ContentIndex(rules_with().content, rules_with().registry)


def _walk_holds(seed: int) -> tuple[list[str], list[str]]:
    """Return the set pieces of a land, and what is wrong with its holds."""
    content = rules_with().content_for(Setup(str(seed), tuple(SAGA.items())))
    holds = [site.hold for site in deal.sites if site.hold] if (deal := content.dealt(Deal)) else []
    faults = [f"{hold.theme}: {fault}" for hold in holds for fault in hold_faults(_index(), str(seed), hold)]
    return [piece for hold in holds for piece in hold.pieces], faults


def _ms_to_build(seed: int) -> list[float]:
    with closing(GameSession.begin(rules_with(), seed, SAGA)) as game, game.session.world.rehearsal():
        world, times = game.session.world, []
        for site in (site.id for site in world.the(Deal).sites if site.hold):
            started = time.perf_counter()
            build_castle(world, site)
            times.append(1000 * (time.perf_counter() - started))
    return times


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--seeds", type=seed_range, default="1001..1010", show_default=True, metavar="A..B")
@click.option("--logs", type=click.Path(path_type=Path), help="Write each game's log into this folder.")
def games(seeds: range, logs: Path | None) -> None:
    """Let the careful bot play Sagas, and compare them."""
    runs = list(for_each_seed(_play, seeds, None))
    for seed, run in zip(seeds, runs, strict=True):
        where = ", ".join(f"{place} {count}" for place, count in run.battles.items())
        click.echo(
            f"{seed}: {run.outcome} on day {run.days}, {len(run.seals)} seals, {run.battles.total()} battles: {where}"
        )
        for language, lines in run.log.items() if logs else ():
            (logs or Path()).joinpath(f"{seed}.{language}.txt").write_text("\n".join(lines), "utf-8")
    shared = mean(len(one.castles & other.castles) for one, other in combinations(runs, 2))
    missing = mean(len(one.story - other.story) / len(one.story) for one, other in permutations(runs, 2))
    told = Counter(line for run in runs for line in run.story)
    own = mean(sum(told[line] == 1 for line in run.story) / len(run.story) for run in runs)
    click.echo(f"two runs share {shared:.2f} written castles among their first {FIRST_SEALS} seals")
    click.echo(f"of one run's story, {missing:.0%} is missing from another, and {own:.0%} from all the others")


@main.command()
@click.option("--seeds", type=seed_range, default="1..100", show_default=True, metavar="A..B")
def holds(seeds: range) -> None:
    """Walk every hold of these lands, and time the building of some."""
    times = [ms for seed in seeds[:LANDS_TIMED] for ms in _ms_to_build(seed)]
    click.echo(f"{len(times)} holds were built in {median(times):.0f} ms as a median, and {max(times):.0f} at most")
    seen, bad = Counter[str](), 0
    for seed, (pieces, faults) in zip(seeds, for_each_seed(_walk_holds, seeds, None), strict=True):
        seen.update(pieces)
        faults += ["a set piece is dealt twice"] * (len(pieces) > len({*pieces}))
        bad += len(faults)
        click.echo("".join(f"{seed}: {fault}\n" for fault in faults), nl=False)
    rarest = min(seen[name] for name in rules_with().content[SetPiece])
    click.echo(f"{bad} faults; the rarest set piece is in {rarest} of {len(seeds)} lands")


if __name__ == "__main__":
    main()
