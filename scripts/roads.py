"""Plays road encounters one by one with a party that suits their distance, and reports what each costs and pays."""

from contextlib import closing
from dataclasses import dataclass

import click

from engine import World
from game.bots import make_bot
from game.client.prose import line_of
from game.rules.core.components import Opening
from game.rules.heroes.components import Mustering
from game.rules.heroes.creation import add_written_party
from game.rules.land.content import Encounter
from game.rules.land.encounters import begin_encounter
from game.session.game_session import GameSession, rules_with

PARTY_FROM_DISTANCE = ((20, "level_7"), (15, "level_5"), (11, "level_3"), (7, "level_2"), (0, "ready"))
MOST_COMMANDS = 2000
BOTS_IN_TURN = ("careful", "careful", "reckless")


@dataclass(frozen=True, slots=True)
class Meeting:
    """`earned` is XP and coins for each hero."""

    is_over: bool
    has_battle: bool
    deaths: int
    earned: int
    log: list[str]


def _set_out(name: str, world: World) -> None:
    nearest = world.content[Encounter][name].distance[0]
    add_written_party(world, next(party for distance, party in PARTY_FROM_DISTANCE if nearest >= distance))
    world.finish(Mustering)
    world.finish(Opening)


def meet(name: str, seed: int, bot_name: str, language: str = "en") -> Meeting:
    with closing(GameSession.begin(rules_with(), seed, {})) as game_session:
        with game_session.session.change() as world:
            _set_out(name, world)
        before = sum(hero.xp + hero.coins for hero in game_session.view().party)
        with game_session.session.change() as world:
            begin_encounter(world, name)
        bot, news = make_bot(bot_name, str(seed), game_session.rules.content), game_session.latest_news()
        while (
            (view := game_session.view()).prompt
            and view.prompt.kind != "travelling"
            and game_session.commands < MOST_COMMANDS
        ):
            news += game_session.apply(bot.decide(game_session))
        return Meeting(
            is_over=game_session.commands < MOST_COMMANDS,
            has_battle=any(line.text.id == "news.battle" for line in news),
            deaths=sum(hero.fallen for hero in view.party),
            earned=(sum(hero.xp + hero.coins for hero in view.party) - before) // len(view.party),
            log=[game_session.rules.catalogue.render(line_of(line), language) for line in news if not line.roll],
        )


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--times", default=6, show_default=True, help="Two of three are by the careful bot, one by the reckless.")
@click.option("--log", type=click.Choice(["en", "ru"]), help="Print each meeting's story in this language.")
def main(names: tuple[str, ...], times: int, log: str | None) -> None:
    for name in names or rules_with().content[Encounter]:
        meetings = [meet(name, seed, BOTS_IN_TURN[seed % 3], log or "en") for seed in range(times)]
        for meeting in meetings if log else ():
            click.echo("\n".join(meeting.log) + "\n")
        earned = [meeting.earned for meeting in meetings]
        battles, deaths = sum(one.has_battle for one in meetings), sum(one.deaths for one in meetings)
        click.echo(f"{name}: {battles} battles, {deaths} deaths in {times}; {min(earned)} to {max(earned)} a hero")
        if not all(meeting.is_over for meeting in meetings):
            click.echo(f"{name}: NEVER ENDS")


if __name__ == "__main__":
    main()
