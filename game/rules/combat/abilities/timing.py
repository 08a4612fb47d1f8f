"""Abilities that change when a hazard strikes: before the battle, first, seldom, not yet, or after its death."""

from engine import Entity, System, World, on, text
from game.rules.combat.abilities.components import Asleep, HazardShot
from game.rules.combat.abilities.content import Bursts, Dozes, Ponderous, Shoots, StrikesFirst
from game.rules.combat.abilities.lookup import ability_of, show_ability, spend_only_use
from game.rules.combat.blows.hit_and_damage import attack
from game.rules.combat.components import Band, NerveTest
from game.rules.combat.events import Aiming, BattleBegan, BattleEnded, Initiative, Readying, Struck, Surprise
from game.rules.combat.fighters import current_battle, is_standing, standing_hazards, targets_of
from game.rules.combat.morale import MoraleSystem
from game.rules.combat.spoils import SpoilsSystem
from game.rules.core.naming import name_of
from game.rules.core.units import ASLEEP
from game.rules.heroes.events import Felled


def rests_in(world: World, hazard: Entity, round_number: int) -> bool:
    """Return whether a hazard skips this round, as a ponderous one does each even round."""
    return round_number % 2 == 0 and ability_of(world, hazard, Ponderous) is not None


def _awake(world: World) -> list[Entity]:
    return [hazard for hazard in standing_hazards(world) if not world.has(hazard, Asleep)]


def wake(world: World, hazard: Entity) -> None:
    if world.has(hazard, Asleep):
        world.remove(hazard, Asleep)
        if is_standing(world, hazard):
            world.tell(text("news.hazard_wakes", hazard=name_of(world, hazard)), "harm")
            world.emit(Surprise())


class SleepSystem(System):
    """A dozing hazard sleeps until it is hit. That is drawn once, so a party that comes back finds it awake."""

    before = (MoraleSystem,)

    @on(BattleBegan)
    def roll_for_sleep(self, world: World, _began: BattleBegan) -> None:
        for hazard in standing_hazards(world):
            dozes = ability_of(world, hazard, Dozes)
            if dozes and spend_only_use(world, hazard, dozes) and world.random("doze", 100) < dozes.dozes:
                world.set(hazard, Asleep(dozes.wakes_at))
                show_ability(world, hazard, dozes, "gain")

    @on(Readying)
    def skip_turn_if_asleep(self, world: World, readying: Readying) -> None:
        if world.has(readying.hazard, Asleep):
            readying.strikes = False

    @on(Struck)
    def count_hit(self, world: World, struck: Struck) -> None:
        if asleep := world.find(struck.target, Asleep):
            if asleep.hits_left > 1:
                world.set(struck.target, Asleep(asleep.hits_left - 1))
            else:
                wake(world, struck.target)

    @on(NerveTest)
    def wake_for_morale(self, world: World, test: NerveTest) -> None:
        wake(world, test.hazard)

    @on(BattleEnded)
    def wake_after_battle(self, world: World, ended: BattleEnded) -> None:
        for fighter in ended.fighters:
            world.remove(fighter, Asleep)


class PaceSystem(System):
    after = (SleepSystem,)

    @on(Initiative)
    def strike_first(self, world: World, initiative: Initiative) -> None:
        for hazard in _awake(world):
            if swift := ability_of(world, hazard, StrikesFirst):
                initiative.party_first = False
                show_ability(world, hazard, swift)
                return

    @on(Readying)
    def skip_turn_if_ponderous(self, world: World, readying: Readying) -> None:
        slow = ability_of(world, readying.hazard, Ponderous)
        if slow and readying.strikes and rests_in(world, readying.hazard, current_battle(world).round):
            readying.strikes = False
            show_ability(world, readying.hazard, slow, "event")


class ShotSystem(System):
    """Plays hazards' shots and shards. Each is aimed by lot and rolled like a blow, with no special attack."""

    after = (SleepSystem, SpoilsSystem)

    @on(BattleBegan)
    def volley(self, world: World, _began: BattleBegan) -> None:
        battle = current_battle(world)
        if not battle.has_volley or world.get(battle.band, Band).aggression == ASLEEP:
            return
        archers = [(hazard, shoots) for hazard in _awake(world) if (shoots := ability_of(world, hazard, Shoots))]
        for hazard, shoots in archers:
            show_ability(world, hazard, shoots)
        if archers:
            world.push(*(HazardShot(hazard, shoots.shoots) for hazard, shoots in archers))

    @on(Felled)
    def burst(self, world: World, felled: Felled) -> None:
        if bursts := ability_of(world, felled.target, Bursts):
            show_ability(world, felled.target, bursts)
            world.push(*[HazardShot(felled.target, bursts.bursts)] * bursts.shards)

    @on(HazardShot)
    def resolve_shot(self, world: World, shot: HazardShot) -> None:
        foes = targets_of(world, shot.hazard, "missile")
        if targets := world.emit(Aiming(shot.hazard, None, "missile", shot.damage, foes)).targets:
            attack(world, shot.hazard, targets[world.random("lot", len(targets))], "missile", None, shot.damage)
