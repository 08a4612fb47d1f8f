"""A battle on its own, played out by auto-battle under the same systems as any other."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, replace

from engine import ROOT, Entity, System, World, on
from engine.packs.content import Content
from engine.packs.loading import Rules
from engine.scenes.interpreter import Scene
from engine.turns.agenda import Agenda, Setup
from engine.turns.news import Roll
from engine.turns.session import Session
from game.rules.combat.arena.content import Arena
from game.rules.combat.auto_battle import MOST_ROUNDS
from game.rules.combat.components import AutoBattle, Band, Battle, Bout, Branches
from game.rules.combat.meetings.bands import make_members, start_battle
from game.rules.combat.rounds import RoundSystem
from game.rules.core.components import Victory
from game.rules.core.game_start import add_root_components
from game.rules.core.options import settled_options
from game.rules.core.units import HOSTILE
from game.rules.heroes.content import WrittenHero
from game.rules.heroes.creation import add_written_hero
from game.rules.heroes.party import fallen, living
from game.rules.heroes.wounds import rp_lost
from game.rules.items.content import Goods
from game.rules.land.components import Repeat

# The engine limits the steps of one change, so a long battle of hundreds is played in parts.
ROUNDS_AT_A_TIME = 10


@dataclass(frozen=True, slots=True)
class Result:
    """How a bout went. `losses` are the halves that the surviving heroes have lost.

    `sides` has the fighters in their order, as `hero`, `hazard` and `ally`.
    """

    is_won: bool
    rounds: int
    fallen: int
    rolls: list[Roll]
    sides: dict[str, tuple[Entity, ...]]
    losses: int


def fight_out(rules: Rules, arena: Arena, seed: str) -> Result:
    session = Session(rules)
    with closing(session.world):
        with session.change() as world:
            sides = _line_up(world, arena, seed)
        news = world.news
        while session.outcome is None:
            with session.change():
                _play_some_rounds(world)
            news += world.news
        rolls = [line.roll for line in news if line.roll]
        losses = sum(rp_lost(world, hero) for hero in living(world))
        return Result(session.outcome == "won", world.the(Bout).rounds, len(fallen(world)), rolls, sides, losses)


def _line_up(world: World, arena: Arena, seed: str) -> dict[str, tuple[Entity, ...]]:
    world.set(ROOT, Setup(seed, settled_options(world.content, {"cards": "open"})), Agenda(), Bout(0))
    add_root_components(world)
    heroes = tuple(add_written_hero(world, _with_ammunition(world.content, hero)) for hero in arena.hero)
    cards = [(hazard.card, hazard.changed_card(world.content)) for hazard in arena.hazard for _ in range(hazard.count)]
    counts = tuple(Counter(name for name, _ in cards).items())
    # Like an encounter met before, it pays nothing, so nobody stops afterwards to pick a spell.
    band = world.spawn(Band("arena", counts, Branches(), aggression=HOSTILE), Repeat())
    make_members(world, band, cards)
    world.push(Scene(""), Victory())
    start_battle(world, band, Branches())
    _play_some_rounds(world)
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
        world.end("won")
