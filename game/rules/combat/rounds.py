"""The order of a battle: volley, initiative, rounds, and how it ends."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from engine import Entity, Offer, System, Text, World, command, offers, on, text
from engine.scenes.interpreter import branch
from engine.values.frozen import frozen
from game.rules.castle.components import At
from game.rules.combat.components import (
    AllyTurn,
    Band,
    Battle,
    FallingBack,
    Hazard,
    HazardsDone,
    HazardTurn,
    HeroTurn,
    Out,
    Pursuit,
    RoundOver,
)
from game.rules.combat.events import BattleEnded, BattleWon, Initiative, Retreat, RoundBegan, RoundEnded
from game.rules.combat.fighters import (
    amend_battle,
    current_battle,
    is_standing,
    routed_hazards,
    standing_friends,
    standing_hazards,
    standing_heroes,
)
from game.rules.combat.meetings.bands import disband, get_away_from, party_spot
from game.rules.core.dice import D6
from game.rules.core.naming import name_of
from game.rules.core.units import HALVES
from game.rules.heroes.components import Fallen, Party, RiskPoints
from game.rules.heroes.wounds import lose_the_game

# Before the first round, a hero is asked only if they could give one of these.
OPENING_COMMANDS = ("shoot", "cast", "use")


@command("wait")
@frozen
class Wait:
    hero: Entity


def end_turn(world: World) -> None:
    """End the turn of the hero who has just acted."""
    for kind in (HeroTurn, Pursuit):
        if turn := world.nearest(kind):
            world.drop(turn[0])


def _can_give(world: World, prompt: HeroTurn | Pursuit, commands: tuple[str, ...]) -> bool:
    kinds = (world.registry.commands[name] for name in commands)
    return any(not offer.barred for kind in kinds for offer in world.offers(prompt, kind))


def _party_wins_initiative(world: World) -> bool:
    """Roll initiative: a d6 a side, with ties rolled again."""
    if (settled := world.emit(Initiative()).party_first) is not None:
        return settled
    while True:
        party = world.throw(D6, "initiative", Text("roll.initiative_party"), actor=standing_heroes(world)[0])
        hazards = world.throw(D6, "initiative", Text("roll.initiative_hazards"), actor=standing_hazards(world)[0])
        if party != hazards:
            world.tell(Text("news.party_first" if party > hazards else "news.hazards_first"))
            return party > hazards


class RoundSystem(System):
    """Initiative is rolled once a battle. In each round one whole side acts, and then the other."""

    @on(Battle)
    def advance_battle(self, world: World, battle: Battle) -> None:
        heroes = standing_heroes(world)
        if not standing_hazards(world) and heroes and routed_hazards(world) and not battle.is_pursued:
            amend_battle(world, is_pursued=True)
            world.push(*map(Pursuit, heroes))
        elif not standing_hazards(world) or not heroes:
            _end_battle(world, battle)
        elif battle.queue:
            fighter, waiting = battle.queue[0], battle.queue[1:]
            amend_battle(world, queue=waiting)
            is_hazard, is_ally = fighter in battle.hazards, fighter in battle.allies
            if is_hazard and not (waiting and waiting[0] in battle.hazards):
                world.push(HazardsDone())
            if is_standing(world, fighter):
                world.push(HazardTurn(fighter) if is_hazard else AllyTurn(fighter) if is_ally else HeroTurn(fighter))
        else:
            _end_round(world, battle)
            if not standing_hazards(world) or not standing_heroes(world):
                world.set(world.current(Battle)[0], RoundOver(battle.round))
                return
            first = _party_wins_initiative(world) if battle.party_first is None else battle.party_first
            friends, hazards = standing_friends(world), standing_hazards(world)
            queue = (*friends, *hazards) if first else (*hazards, *friends)
            amend_battle(world, round=battle.round + 1, party_first=first, queue=queue, strikers=(), is_pursued=False)
            world.tell(text("news.round", n=battle.round + 1))
            world.emit(RoundBegan(battle.round + 1))

    @on(HeroTurn)
    def skip_idle_turn(self, world: World, turn: HeroTurn) -> None:
        is_over = not is_standing(world, turn.hero) or not standing_hazards(world)
        if is_over or (current_battle(world).round == 0 and not _can_give(world, turn, OPENING_COMMANDS)):
            world.finish(HeroTurn)

    @on(Pursuit)
    def skip_idle_pursuit(self, world: World, pursuit: Pursuit) -> None:
        if standing_hazards(world) or not _can_give(world, pursuit, ("cast",)):
            world.finish(Pursuit)

    @offers(Wait, during=(HeroTurn, Pursuit))
    def offer_wait(self, world: World, turn: HeroTurn | Pursuit) -> Iterator[Offer]:
        is_volley = current_battle(world).round == 0
        label = "do.let_go" if isinstance(turn, Pursuit) else "do.hold" if is_volley else "do.wait"
        yield Offer(Wait(turn.hero), Text(label))

    @on(Wait)
    def wait(self, world: World, order: Wait) -> None:
        if world.nearest(HeroTurn) and current_battle(world).round:
            world.tell(text("news.waits", hero=name_of(world, order.hero)))
        end_turn(world)

    @on(FallingBack)
    def fall_back(self, world: World, step: FallingBack) -> None:
        spot = party_spot(world)
        if step.fled_from and spot != step.fled_from:
            if not world.has(step.band, At):
                disband(world, step.band)
            return
        world.emit(Retreat(step.band))
        world.tell(Text("news.stays" if party_spot(world) == spot else "news.falls_back"))


def _end_round(world: World, battle: Battle) -> None:
    if battle.round and world.find(world.current(Battle)[0], RoundOver) != RoundOver(battle.round):
        world.emit(RoundEnded(battle.round))


def _end_battle(world: World, battle: Battle) -> None:
    _end_round(world, battle)
    heroes = world.the(Party).heroes
    outs = Counter(out.reason for fighter in (*heroes, *battle.hazards) if (out := world.find(fighter, Out)))
    is_won = not standing_hazards(world)
    world.finish(Battle)
    _rejoin_heroes(world, heroes)
    if all(world.has(hero, Fallen) for hero in heroes):
        world.emit(BattleEnded((*heroes, *battle.allies)))
        lose_the_game(world)
        return
    if is_won:
        world.tell(Text("news.won" if outs["slain"] else "news.routed"), "gain")
        disband(world, battle.band)
        branch(world, battle.branches.won if outs["slain"] else battle.branches.routed or battle.branches.won)
    elif outs["escaped"]:
        world.tell(Text("news.escaped"))
        _reset_hazards(world, battle)
        get_away_from(world, battle.band, battle.branches, alert=True)
    else:
        _reset_hazards(world, battle)
        if not world.has(battle.band, At):
            disband(world, battle.band)
        branch(world, battle.branches.captured)
    world.emit(BattleEnded(tuple(filter(world.exists, (*heroes, *battle.allies, *battle.hazards)))))
    if is_won:
        world.emit(BattleWon())


def _rejoin_heroes(world: World, heroes: tuple[Entity, ...]) -> None:
    """Bring back the heroes who escaped, and wake with 1 RP those who were overpowered."""
    for hero in heroes:
        if world.find(hero, Out) == Out("captured"):
            points = world.get(hero, RiskPoints)
            world.set(hero, replace(points, now=min(HALVES, points.most)))
        world.remove(hero, Out)


def _reset_hazards(world: World, battle: Battle) -> None:
    """Return the hazards that are left to their rolled RP, and despawn the rest."""
    for hazard in battle.hazards:
        if world.has(hazard, Out):
            world.despawn(hazard)
        else:
            points = world.get(hazard, RiskPoints)
            world.set(hazard, replace(points, now=points.most))
    band = world.get(battle.band, Band)
    left = Counter(world.get(member, Hazard).card for member in band.members)
    world.set(battle.band, replace(band, cards=tuple(left.items())))
