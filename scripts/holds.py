"""Finds the seeds whose hold, played alone, has some theme, master, room or set piece, and lets a bot play them."""

import itertools
from contextlib import closing

import click

from engine.packs.loading import Rules
from engine.turns.agenda import Setup
from game.bots import make_bot
from game.rules.core.units import WILD
from game.rules.wild.dealing import deal
from game.session.game_session import GameSession, rules_with

SEEDS_TRIED = 5000
MOST_COMMANDS = 3000


def seeds_with(rules: Rules, part: str, level: str, first: int, count: int) -> list[int]:
    """Return so many seeds, from `first` on, whose hold of this level has an entry with the id `part`."""

    def has_it(seed: int) -> bool:
        dealt = deal(rules.content, Setup(str(seed), (("adventure", WILD), ("level", level))))
        hold = dealt and dealt.sites[0].hold
        return bool(hold and part in (hold.theme, hold.master, *hold.pieces, *hold.rooms))

    return list(itertools.islice(filter(has_it, range(first, first + SEEDS_TRIED)), count))


@click.command(help=__doc__)
@click.argument("part")
@click.option("--level", default="0", show_default=True)
@click.option("--count", default=3, show_default=True)
@click.option("--bot", "bot_name", help="Play each with this bot, as a Saga.")
@click.option("--log", "language", metavar="LANGUAGE", help="Print the story of each game.")
@click.option("--mod", "mods", multiple=True, metavar="MOD")
def main(part: str, level: str, count: int, bot_name: str | None, language: str | None, mods: tuple[str, ...]) -> None:
    rules = rules_with(mods)
    for seed in seeds_with(rules, part, level, 1, count):
        click.echo(f"--seed {seed} --preset saga --adventure {WILD} --option level={level}")
        if bot_name:
            _play(rules, seed, level, bot_name, language)


def _play(rules: Rules, seed: int, level: str, bot_name: str, language: str | None) -> None:
    bot = make_bot(bot_name, str(seed), rules.content)
    with closing(GameSession.begin(rules, seed, {"preset": "saga", "adventure": WILD, "level": level})) as game:
        lines = list(game.session.log)
        while not game.outcome and game.commands < MOST_COMMANDS and (command := bot.decide(game)):
            lines += game.apply(command)
        for line in lines if language else ():
            if line.kind in ("heading", "story", "choice", "gain", "journal"):
                click.echo("  " + rules.catalogue.render(line.text, language or ""))
        fallen = sum(bool(hero.fallen) for hero in game.view().party)
        click.echo(f"  {game.outcome or 'unfinished'} in {game.commands} commands, with {fallen} fallen")


if __name__ == "__main__":
    main()
