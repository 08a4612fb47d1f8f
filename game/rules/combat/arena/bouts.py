"""A battle on its own, played out by auto-battle or by a player, under the same systems as any other."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace

from engine import ROOT, Entity, System, World, on
from engine.packs.content import Content
from engine.packs.loading import Rules
from engine.scenes.interpreter import Scene
from engine.turns.agenda import Agenda, Setup
from engine.turns.news import News, Roll
from engine.turns.session import Session
from engine.values.frozen import frozen
from game.rules.combat.arena.content import Arena
from game.rules.combat.auto_battle import MOST_ROUNDS
from game.rules.combat.components import AutoBattle, Band, Battle, Bout, Branches
from game.rules.combat.meetings.bands import make_members, start_battle
from game.rules.combat.rounds import RoundSystem
from game.rules.core.components import Victory
from game.rules.core.game_start import add_root_components
from game.rules.core.options import settled_options
from game.rules.core.units import HOSTILE
from game.rules.heroes.components import RiskPoints
from game.rules.heroes.content import WrittenHero
from game.rules.heroes.creation import add_written_hero
from game.rules.heroes.party import fallen, living
from game.rules.heroes.wounds import rp_lost
from game.rules.items.content import Goods
from game.rules.land.components import Repeat

# The engine limits the steps of one change, so a long battle of hundreds is played in parts.
ROUNDS_AT_A_TIME = 10
Player = Callable[[Session], list[News]]
"""Gives the next command of a bout, and returns its news."""


@frozen
class Result:
    """How a bout went. `losses` are the halves that the survivors have lost; `of_the_fallen`, all that the rest had.

    `sides` has the fighters in their order, as `hero`, `hazard` and `ally`.
    """

    is_won: bool
    rounds: int
    fallen: int
    rolls: list[Roll]
    sides: dict[str, tuple[Entity, ...]]
    losses: int
    of_the_fallen: int


def fight_out(
    rules: Rules, arena: Arena, seed: str, options: Mapping[str, str] | None = None, player: Player | None = None
) -> Result:
    """Fight a bout, by auto-battle unless there is a `player`. Cards are open unless the `options` close them."""
    session = Session(rules)
    setup = Setup(seed, settled_options(rules.content, {"cards": "open", **(options or {})}))
    with closing(session.world):
        with session.change() as world:
            sides = _line_up(world, arena, setup)
            if not player:
                _play_some_rounds(world)
        news = list(world.news)
        while session.outcome is None:
            news += (player or _auto_battle)(session)
        rolls, down = [line.roll for line in news if line.roll], fallen(world)
        losses = sum(rp_lost(world, hero) for hero in living(world))
        of_the_fallen = sum(world.get(hero, RiskPoints).most for hero in down)
        return Result(session.outcome == "won", world.the(Bout).rounds, len(down), rolls, sides, losses, of_the_fallen)


def _auto_battle(session: Session) -> list[News]:
    with session.change() as world:
        _play_some_rounds(world)
    return world.news


def _line_up(world: World, arena: Arena, setup: Setup) -> dict[str, tuple[Entity, ...]]:
    world.set(ROOT, setup, Agenda(), Bout(0))
    add_root_components(world)
    heroes = tuple(add_written_hero(world, _with_ammunition(world.content, hero)) for hero in arena.hero)
    cards = [(hazard.card, hazard.changed_card(world.content)) for hazard in arena.hazard for _ in range(hazard.count)]
    counts = tuple(Counter(name for name, _ in cards).items())
    # Like an encounter met before, it pays nothing, so nobody stops afterwards to pick a spell.
    band = world.spawn(Band("arena", counts, Branches(), aggression=HOSTILE), Repeat())
    make_members(world, band, cards)
    world.push(Scene(""), Victory())
    start_battle(world, band, Branches())
    battle = world.current(Battle)[1]
    return {"hero": heroes, "hazard": battle.hazards, "ally": battle.allies}


def _play_some_rounds(world: World) -> None:
    entity, battle = world.current(Battle)
    world.set(entity, AutoBattle(battle.round, battle.round + ROUNDS_AT_A_TIME, threshold=None))


def _with_ammunition(content: Content, hero: WrittenHero) -> WrittenHero:
    """Give each weapon for which the file lists no ammunition enough for the longest battle."""
    supplies = dict(hero.supplies)
    for weapon in (content[Goods][kind] for kind in hero.items):
        if weapon.ammunition and {*hero.items, *supplies}.isdisjoint(weapon.ammunition):
            supplies[weapon.ammunition[0]] = (MOST_ROUNDS + 1) * weapon.shots
    return replace(hero, supplies=supplies)


class ArenaSystem(System):
    """Counts a bout's rounds and ends it. After 200 rounds it counts as not won."""

    after = (RoundSystem,)

    @on(Battle)
    def count_rounds(self, world: World, _battle: Battle) -> None:
        if (bout := world.find(ROOT, Bout)) and (battle := world.nearest(Battle)):
            if battle[1].round > MOST_ROUNDS:
                world.end("lost")
            elif battle[1].round > bout.rounds:
                world.set(ROOT, Bout(battle[1].round))

    @on(Victory)
    def win(self, world: World, _victory: Victory) -> None:
        # A band outlives a bout that the heroes have fled from.
        world.end("lost" if world.has(ROOT, Bout) and world.every(Band) else "won")
