"""What each way of playing a battle on the field costs, over the bands of the book's castles.

Each band is met in its own room by its castle's ready party, fresh, who has come in by the room's first door.
All policies get the same seeds. RP lost are all wounds, healed or not, and all that the fallen had left.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from statistics import mean, median, stdev

import click

from engine import ROOT, Grid, World
from engine.grid.paths import shortest_path
from engine.grid.points import Point
from engine.packs.loading import Rules
from engine.scenes.interpreter import Scene
from engine.turns.agenda import Agenda, Setup
from engine.turns.seats import PLAYER
from engine.turns.session import Session
from game.bots.careful import CarefulBot, Habits
from game.bots.careful.habits import RulebookTables
from game.bots.playing import Bot
from game.cli.options import seed_range
from game.rules.castle.components import At, Door, Exploring, Home, Inside, Plan, Room, Seen, WayBack
from game.rules.castle.content import Adventure
from game.rules.castle.generation.spawning import build_castle
from game.rules.castle.plan_queries import (
    fixtures_with,
    free_spot_near,
    is_dark_at,
    look_around,
    place,
    point_of,
    set_tile,
    tile_at,
    walkable,
)
from game.rules.combat.components import Band, Branches
from game.rules.combat.meetings.bands import start_battle
from game.rules.core.game_start import add_root_components
from game.rules.core.options import settled_options
from game.rules.core.units import HALVES, HOSTILE
from game.rules.heroes.components import Party, RiskPoints
from game.rules.heroes.creation import add_written_party
from game.rules.heroes.party import fallen
from game.rules.land.components import Repeat
from game.rules.land.content import Tile
from game.session.game_session import GameSession, rules_with
from scripts.field_tricks import TRICKS, Restricted

MOST_COMMANDS = 2000
KNOWN_TILES = 4
WINS = ("news.won", "news.routed")
ENDINGS = (*WINS, "news.escaped")
Policy = Callable[[str, RulebookTables], Bot]
POLICIES: dict[str, Policy] = {
    "careful": lambda seed, tables: CarefulBot(seed, tables, Habits(flees=False)),
    "brawler": lambda seed, tables: CarefulBot(seed, tables, Habits(brawls=True)),
    "no_magic": lambda seed, tables: Restricted(CarefulBot(seed, tables, Habits(flees=False)), ("cast", "use")),
    **TRICKS,
}


@dataclass(frozen=True, slots=True)
class Fight:
    site: str
    room: str
    band: str


@dataclass(frozen=True, slots=True)
class Outcome:
    rp_lost: float
    rounds: int
    is_won: bool
    fallen: int
    commands: Counter[str]


def fights_of(rules: Rules) -> Iterator[Fight]:
    """Yield the written bands. Of those in one room with the same cards, only the first counts."""
    for site, adventure in rules.content[Adventure].items():
        for key, room in adventure.rooms.items():
            kinds = {tuple(band.hazards.items()): name for name, band in reversed(room.bands.items())}
            yield from (Fight(site, key, name) for name in kinds.values())


def _way_in(world: World, fight: Fight, room: Room) -> Point:
    """Return the tile of the room that is next to its door towards the entrance, and open that door."""
    adventure = world.content[Adventure][fight.site]
    reached = [adventure.entrance]
    for here in reached:
        doors = world.get(world.ensure(f"room:{fight.site}/{here}"), Room).doors
        reached += [
            key for key in dict.fromkeys(k for door in doors for k in world.get(door, Door).rooms) if key not in reached
        ]
    order = {key: number for number, key in enumerate(reached)}
    door = min(room.doors, key=lambda door: min(order.get(key, len(order)) for key in world.get(door, Door).rooms))
    start = point_of(world, world.ensure(f"exit:{fight.site}") if fight.room == adventure.entrance else door)
    rooms, ground = world.get(room.plan, Plan).room_numbers, walkable(world, room.plan).copy()
    ground[start[::-1]] = True
    path = shortest_path(ground, start, ground & (rooms.cells == rooms[room.x, room.y]))
    for point in (start, *path):
        if opened := world.content[Tile][tile_at(world, room.plan, point)].opens_to:
            set_tile(world, At(room.plan, *point), opened)
    return free_spot_near(world, room.plan, path[-1] if path else start if rooms[start] else (room.x, room.y))


def _line_up(world: World, fight: Fight, setup: Setup) -> None:
    adventure = world.content[Adventure][fight.site]
    world.set(ROOT, setup, Agenda())
    add_root_components(world)
    add_written_party(world, adventure.party)
    build_castle(world, fight.site)
    entity = world.ensure(f"room:{fight.site}/{fight.room}")
    room, written = world.get(entity, Room), adventure.rooms[fight.room].bands[fight.band]
    for other, _ in fixtures_with(world, room.plan, Band):
        world.remove(other, At)
    # A band that this seed's twists leave out has no tile of its own.
    home = world.find(world.keyed(f"fixture:{fight.site}/{fight.band}"), Home)
    lair = free_spot_near(world, room.plan, (home.x, home.y) if home else (room.x, room.y))
    cards, changes = tuple(written.hazards.items()), tuple(written.as_.items())
    # Like an encounter met before, it pays nothing, so nobody stops afterwards to pick a spell.
    band = world.spawn(Band(fight.band, cards, Branches(), aggression=HOSTILE, changes=changes), Repeat())
    place(world, band, At(room.plan, *lair))
    start = _way_in(world, fight, room)
    world.set(ROOT, Inside(fight.site, room.plan, *start, entity), WayBack(room.plan, *start))
    _see_the_way_here(world, room, start)
    world.push(Scene(""), Exploring())
    start_battle(world, band, Branches(), has_volley=not is_dark_at(world, room.plan, lair))


def _see_the_way_here(world: World, room: Room, start: Point) -> None:
    """Let the party know the ground behind it, as one that has walked here does."""
    seen = world.get(room.plan, Seen).tiles.cells.copy()
    seen[
        max(start[1] - KNOWN_TILES, 0) : start[1] + KNOWN_TILES + 1,
        max(start[0] - KNOWN_TILES, 0) : start[0] + KNOWN_TILES + 1,
    ] = 1
    world.set(room.plan, Seen(Grid(seen)))
    look_around(world)


def _party_rp(world: World) -> list[int]:
    return [world.get(hero, RiskPoints).now for hero in world.the(Party).heroes]


def play(rules: Rules, fight: Fight, policies: list[str], seed: str, cards: str = "closed") -> list[Outcome]:
    """Play one fight by each policy, from the same start."""
    options = {"preset": "saga", "adventure": fight.site, "cards": cards}
    session, tables, outcomes = Session(rules), RulebookTables.of(rules.content), []
    with closing(session.world):
        with session.change() as world:
            _line_up(world, fight, Setup(seed, settled_options(rules.content, options)))
        for policy in policies:
            with session.trial(dice_salt=""):
                outcomes.append(_fight_out(session, POLICIES[policy](seed, tables)))
    return outcomes


def _fight_out(session: Session, bot: Bot) -> Outcome:
    world, seat, commands = session.world, GameSession(session), Counter[str]()
    news, full = list(world.news), [world.get(hero, RiskPoints).most for hero in world.the(Party).heroes]
    lost = sum(full) - sum(_party_rp(world))
    while session.outcome is None and not any(line.text.id in ENDINGS for line in world.news):
        command, before = bot.decide(seat), _party_rp(world)
        if command is None or commands.total() == MOST_COMMANDS:
            raise click.ClickException(f"a fight does not end: {commands}")
        news += session.apply(command, PLAYER)
        commands[command.get("spell") or command["do"]] += 1
        lost += sum(max(was - now, 0) for was, now in zip(before, _party_rp(world), strict=True))
    # A band that the party has got away from may be on it again at once.
    ids = [line.text.id for line in news]
    told = Counter(ids[: ids.index("news.escaped")] if "news.escaped" in ids else ids)
    is_won = any(told[win] for win in WINS)
    return Outcome(lost / HALVES, told["news.round"], is_won, len(fallen(world)), commands)


def _ratio(losses: list[float], base: list[float]) -> str:
    """Return the ratio of two totals over the same fights, with its standard error."""
    if len(base) < 2 or not sum(base):
        return ""
    ratio = sum(losses) / sum(base)
    error = stdev(one - ratio * other for one, other in zip(losses, base, strict=True)) / len(base) ** 0.5 / mean(base)
    return f"{ratio:.2f} ± {error:.2f}"


@click.command()
@click.argument("policies", nargs=-1, type=click.Choice(list(POLICIES)))
@click.option("--seeds", type=seed_range, default="1", show_default=True, metavar="A..B")
@click.option("--every", type=click.IntRange(min=1), default=1, metavar="N", help="Take only every Nth band.")
@click.option("--site", "sites", multiple=True, metavar="ID", help="Take only this castle. Can repeat.")
@click.option("--cards", type=click.Choice(["closed", "open"]), default="closed", show_default=True)
@click.option("--each", is_flag=True, help="Also print each fight.")
def main(policies: tuple[str, ...], seeds: range, every: int, sites: tuple[str, ...], cards: str, each: bool) -> None:
    """Print what a fight costs by these policies, or by all. Each is compared with the first."""
    rules, names = rules_with(), list(policies or POLICIES)
    fights = [fight for fight in fights_of(rules) if not sites or fight.site in sites][::every]
    if not fights:
        raise click.BadParameter("no castle with bands has that id", param_hint="--site")
    rows = []
    for seed, fight in product(seeds, fights):
        rows.append(play(rules, fight, names, f"{seed}/{fight.band}", cards))
        if each:
            cells = "".join(f"{one.rp_lost:7.1f}/{one.rounds:<2}{' ' if one.is_won else '!'}" for one in rows[-1])
            click.echo(f"{fight.site + '/' + fight.band:<40}{cells}")
    click.echo(f"{len(fights)} bands, {len(rows)} fights each")
    click.echo(f"{'policy':<10}{'RP lost':>8}{'ratio':>15}{'median':>8}{'longest':>8}{'won':>6}{'fallen':>7}")
    columns = dict(zip(names, zip(*rows, strict=True), strict=True))
    for name, outcomes in columns.items():
        losses, rounds = [one.rp_lost for one in outcomes], [one.rounds for one in outcomes]
        click.echo(
            f"{name:<10}{mean(losses):>8.1f}{_ratio(losses, [row[0].rp_lost for row in rows]):>15}{median(rounds):>8g}"
            f"{max(rounds):>8}{sum(one.is_won for one in outcomes):>6}{sum(one.fallen for one in outcomes):>7}"
        )
    for name, outcomes in columns.items():
        commands = sum((one.commands for one in outcomes), Counter[str]())
        click.echo(f"{name}: " + ", ".join(f"{do} {count}" for do, count in commands.most_common()))


if __name__ == "__main__":
    main()
