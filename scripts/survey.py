"""Lets a bot play some seeds, and reports how the book treated it: wins, deaths, rewards, and what it never saw."""

import json
import time
from collections import Counter
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path
from statistics import NormalDist, mean
from typing import ClassVar

import click

from engine import ROOT, Entity, System, World, counter, on
from engine.ecs.store import Key
from engine.scenes.content_index import ContentIndex
from engine.scenes.interpreter import Scene
from engine.scenes.verbs import Verb
from engine.turns.agenda import Agenda, Setup
from engine.turns.seats import waiting_prompt
from game.bots import HABITS
from game.bots.careful import CarefulBot, Habits
from game.bots.careful.habits import RulebookTables
from game.bots.playing import Bot, play_on
from game.bots.random_bot import RandomBot
from game.cli.options import game_options, seed_range
from game.cli.output import with_progress
from game.cli.parallel.workers import for_each_seed
from game.rules.builds.boons import boons_of_the_party
from game.rules.castle.components import Inside, Room
from game.rules.castle.content import Adventure, easiest_first
from game.rules.castle.events import Stepped
from game.rules.combat.components import Battle, Hazard, HeroTurn
from game.rules.combat.events import BattleEnded, RoundBegan
from game.rules.combat.fall_risk import Forecast
from game.rules.heroes.components import Fallen
from game.rules.heroes.events import Felled
from game.rules.land.components import Met, Repeat, Seals
from game.rules.land.content import Encounter
from game.rules.story import verbs as story_verbs
from game.rules.wild.components import Deal
from game.session.game_session import GameSession, rules_with

CAREFUL = HABITS["careful"]
THEMES = ("fire", "shoving", "missiles", "guarding", "beasts", "luck", "mercy")


def _without(missing: str) -> tuple[str, ...]:
    """Return the classes of a party that has a second kron, or else elf, in the place of this one."""
    return tuple(("elf" if missing == "kron" else "kron") if one == missing else one for one in CAREFUL.classes)


PLAYERS = HABITS | {
    **{f"five_{name}s": replace(CAREFUL, classes=(name,) * 5) for name in Habits().classes},
    "rushing": replace(CAREFUL, rushes=True),
    "thorough": replace(CAREFUL, takes_every_seal=True),
    "gambling": replace(CAREFUL, gambles=True),
    "farming": replace(CAREFUL, farming_days=30),
    "fearsome": replace(CAREFUL, relies_on_fear=True),
    "cruel": replace(CAREFUL, temper="cruel"),
    "giving_in": replace(CAREFUL, gives_in=True),
    "first_choice": replace(CAREFUL, road_rule="first"),
    "own_choice": replace(CAREFUL, road_rule="own"),
    **{f"favours_{theme}": replace(CAREFUL, favours=theme) for theme in THEMES},
    **{f"no_{name}": replace(CAREFUL, classes=_without(name)) for name in CAREFUL.classes},
}
MOST_LISTED = 12
SOME_RISK = 0.01


@dataclass
class Report:
    """`earned` is XP and coins for each hero, net of what was spent.

    In a risky battle a hero fell, or the heroes' turn began with a risk of 1% or more, as open cards would show it.
    `ring` is where the game ended.
    """

    seed: int
    outcome: str = ""
    ended_at: str = ""
    commands: int = 0
    days: int = 0
    battles: int = 0
    risky_battles: int = 0
    rounds: int = 0
    ending: str = ""
    ring: str = ""
    kindness: int = 0
    treachery: int = 0
    seconds: float = 0
    boons: list[str] = field(default_factory=list)
    steps: int = 0
    rp_lost: float = 0
    earned: int = 0
    seals: list[str] = field(default_factory=list)
    deaths: list[str] = field(default_factory=list)
    seen: list[str] = field(default_factory=list)
    paid_twice: list[str] = field(default_factory=list)


class Surveyor(System):
    """It only watches, so it may keep its notes outside the world."""

    report: ClassVar[Report]
    is_risky: ClassVar[bool] = False
    is_new_round: ClassVar[bool] = False
    passages: ClassVar[set[str]] = set()
    rewards: ClassVar[Counter[tuple[object, ...]]] = Counter()

    @on(Scene)
    def note_passage(self, _world: World, scene: Scene) -> None:
        self.passages.add(scene.passage)

    @on(story_verbs.Coins)
    @on(story_verbs.Xp)
    @on(story_verbs.Give)
    @on(story_verbs.Bottles)
    @on(story_verbs.Mend)
    @on(story_verbs.Qualities)
    def note_reward(self, world: World, verb: Verb) -> None:
        """A passage may be shared, or played for each hero, so a reward is known by the scenes that it stands in."""
        scenes = [scene for step in world.the(Agenda).steps if (scene := world.find(Entity(step), Scene))]
        places = tuple((scene.passage, scene.cursor, scene.actor) for scene in scenes if scene.cursor != (0,))
        if not world.nearest(Repeat) and getattr(verb, "coins", getattr(verb, "xp", 1)) > 0:
            self.rewards[scenes[-1].passage, places[:-1], places[-1][:2], len(places) > 1 and places[-1][2]] += 1

    @on(Stepped)
    def note_step(self, _world: World, stepped: Stepped) -> None:
        self.report.steps += stepped.who == ROOT

    @on(RoundBegan)
    def note_round(self, _world: World, _began: RoundBegan) -> None:
        self.report.rounds += 1
        Surveyor.is_new_round = True

    @on(HeroTurn)
    def note_risk(self, world: World, turn: HeroTurn) -> None:
        if not Surveyor.is_risky and Surveyor.is_new_round and waiting_prompt(world) == turn:
            Surveyor.is_new_round = False
            setup = world.the(Setup)
            with world.rehearsal():
                world.set(ROOT, Setup(setup.seed, tuple((dict(setup.options) | {"cards": "open"}).items())))
                Surveyor.is_risky = (risk := world.ask(Forecast())) is not None and risk.chance >= SOME_RISK

    @on(BattleEnded)
    def note_battle(self, _world: World, _ended: BattleEnded) -> None:
        self.report.battles += 1
        self.report.risky_battles += Surveyor.is_risky
        Surveyor.is_risky = Surveyor.is_new_round = False

    @on(Felled)
    def note_death(self, world: World, felled: Felled) -> None:
        if world.has(felled.target, Fallen):
            Surveyor.is_risky |= world.nearest(Battle) is not None
            killer = world.find(felled.by, Hazard)
            self.report.deaths.append(f"{_place(world)}: {killer.card if killer else 'no blow'}")


def _place(world: World) -> str:
    inside = world.find(ROOT, Inside)
    if inside and inside.room:
        return f"{inside.adventure}/{world.get(inside.room, Room).key}"
    return "road/" + "".join(world.the(Met).encounters[-1:])


def play_seed(player: str, options: dict[str, str], mods: tuple[str, ...], most_commands: int, seed: int) -> Report:
    rules = rules_with(mods)
    rules.registry.add(Surveyor)
    report = Surveyor.report = Report(seed)
    Surveyor.passages.clear()
    Surveyor.rewards.clear()
    with closing(GameSession.begin(rules, seed, options)) as game_session:
        bot: Bot = (
            CarefulBot(game_session.seed, RulebookTables.of(rules.content), PLAYERS[player])
            if player in PLAYERS
            else RandomBot(game_session.seed)
        )
        world, before = game_session.session.world, _wealth(game_session)
        began = time.process_time()
        try:
            for news in play_on(game_session, bot, most_commands):
                wounds = (line.text.args["rp"] for line in news if line.text.id == "news.wounded")
                report.rp_lost += sum(rp for rp in wounds if isinstance(rp, int | float))
            report.outcome = game_session.outcome or "unfinished"
        except Exception as error:
            report.outcome = f"faulty: {error!r}"
        report.ended_at, report.commands, report.days = _place(world), game_session.commands, game_session.view().day
        report.earned, report.seals = _wealth(game_session) - before, list(world.the(Seals).taken)
        report.seconds, report.boons = time.process_time() - began, boons_of_the_party(world)
        report.kindness, report.treachery = counter(world, "kindness"), counter(world, "treachery")
        report.ending = ending.id if (ending := game_session.chronicle().ending) else ""
        report.ring = (world.find(ROOT, Deal) or Deal(())).ring_of(report.ended_at.split("/")[0]) or ""
        rooms = [world.get(entity, Key).key for entity, room in world.every(Room) if room.is_visited]
        report.seen = [*rooms, *(f"encounter:{name}" for name in world.the(Met).encounters), *sorted(Surveyor.passages)]
        report.paid_twice = sorted({str(key[0]) for key, times in Surveyor.rewards.items() if times > 1})
    return report


def _wealth(game_session: GameSession) -> int:
    party = game_session.view().party
    return sum(hero.xp + hero.coins for hero in party) // max(len(party), 1)


def _commonest(names: list[str]) -> str:
    return ", ".join(f"{name} ×{count}" for name, count in Counter(names).most_common(MOST_LISTED)) or "none"


def interval(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's interval for a share of wins, at 95% confidence."""
    z = NormalDist().inv_cdf(0.975)
    middle, spread = wins + z * z / 2, z * (wins * (games - wins) / games + z * z / 4) ** 0.5
    return (middle - spread) / (games + z * z), (middle + spread) / (games + z * z)


def _summary(player: str, reports: list[Report]) -> list[str]:
    won = [report for report in reports if report.outcome == "won"]
    lines = [f"{player}: {_commonest([report.outcome for report in reports])}"]
    low, high = interval(len(won), len(reports))
    battles, risky = sum(one.battles for one in reports), sum(one.risky_battles for one in reports)
    lines.append(
        f"  wins {low:.0%}–{high:.0%} with 95% confidence; {risky} of {battles} battles risky, "
        f"{sum(one.rounds for one in reports) / max(battles, 1):.1f} rounds each; "
        f"{mean(one.seconds for one in reports):.1f} s a game"
    )
    lines.append(f"  endings: {_commonest([report.ending for report in reports if report.ending])}")
    if won:
        means = {
            name: mean(getattr(report, name) for report in won)
            for name in ("commands", "steps", "days", "battles", "rp_lost", "earned")
        }
        means |= {
            "seals": mean(len(report.seals) for report in won),
            "deaths": mean(len(report.deaths) for report in won),
        }
        lines.append("  a win: " + ", ".join(f"{value:.1f} {name}" for name, value in means.items()))
    lines.append(f"  deaths: {_commonest([death for report in reports for death in report.deaths])}")
    lines.append(
        f"  lost at: {_commonest([report.ended_at.split('/')[0] for report in reports if report.outcome == 'lost'])}"
    )
    if rings := [report.ring for report in reports if report.outcome == "lost" and report.ring]:
        lines.append(f"  lost in rings: {_commonest(rings)}")
    lines += [
        f"  seed {one.seed} {one.outcome} at {one.ended_at}" for one in reports if one.outcome not in ("won", "lost")
    ]
    return lines


def _unseen(reports: list[Report], options: dict[str, str], mods: tuple[str, ...]) -> list[str]:
    rules, seen = rules_with(mods), {name for report in reports for name in report.seen}
    sites = [options["adventure"]] if "adventure" in options else list(easiest_first(rules.content))
    sites = [site for site in sites if site in rules.content[Adventure]]
    names = [f"room:{site}/{room}" for site in sites for room in rules.content[Adventure][site].rooms]
    if options.get("adventure") in sites:
        told = ContentIndex(rules.content, rules.registry).with_passages([("adventures", options["adventure"])])
        names += [name for _, name in told[1:]]
    else:
        names += [f"encounter:{name}" for name in rules.content[Encounter]]
    return [name for name in names if name not in seen]


@click.command(help=__doc__)
@click.option("--seeds", type=seed_range, default="1..10", show_default=True, metavar="A..B")
@click.option(
    "--bot", "players", type=click.Choice([*PLAYERS, "random"]), multiple=True, default=("careful", "reckless")
)
@click.option("--max-commands", type=int, default=20_000, show_default=True)
@click.option("--jobs", type=click.IntRange(min=1), metavar="N")
@click.option("--keep", type=click.Path(path_type=Path), help="Append each game's report to this file, as JSON.")
@game_options
def main(
    seeds: range,
    players: tuple[str, ...],
    max_commands: int,
    jobs: int | None,
    keep: Path | None,
    options: dict[str, str],
    mods: tuple[str, ...],
    language: str,
) -> None:
    everything: list[Report] = []
    for player in players:
        play = partial(play_seed, player, options, mods, max_commands)
        reports = list(with_progress(for_each_seed(play, seeds, jobs), len(seeds)))
        click.echo("\n".join(_summary(player, reports)))
        everything += reports
        if keep:
            with keep.open("a", encoding="utf-8") as file:
                file.writelines(json.dumps({"bot": player, **options, **asdict(one)}) + "\n" for one in reports)
    click.echo(
        f"paid more than once: {', '.join(sorted({name for one in everything for name in one.paid_twice})) or 'none'}"
    )
    unseen = _unseen(everything, options, mods)
    click.echo(f"never seen ({len(unseen)}): {', '.join(unseen[:60]) or 'none'}")


if __name__ == "__main__":
    main()
