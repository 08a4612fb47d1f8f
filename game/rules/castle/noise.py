"""Noise wakes sleepers. It goes round corners, but not through a shut door."""

from dataclasses import replace

from engine import ROOT, System, Text, World, on
from engine.grid.paths import STRAIGHT_STEP, distances_from
from game.rules.castle.components import HasHailed, Inside, Sleeper
from game.rules.castle.plan_queries import fixtures_with, open_ground, party_point, point_of
from game.rules.castle.verbs import Noise
from game.rules.combat.components import Band
from game.rules.combat.events import BattleEnded
from game.rules.core.units import ASLEEP

STEPS_A_BATTLE_CARRIES = 16


class NoiseSystem(System):
    @on(BattleEnded)
    def make_battle_noise(self, world: World, _ended: BattleEnded) -> None:
        world.emit(Noise(STEPS_A_BATTLE_CARRIES))

    @on(Noise)
    def wake_sleepers(self, world: World, noise: Noise) -> None:
        inside = world.find(ROOT, Inside)
        bands = fixtures_with(world, inside.plan, Band) if inside else ()
        sleepers = [(one, band) for one, band in bands if band.aggression == ASLEEP and world.has(one, Sleeper)]
        if not inside or not sleepers:
            return
        distances = distances_from(open_ground(world, inside.plan), [party_point(world)])
        reach = STRAIGHT_STEP * noise.noise
        woken = [(one, band) for one, band in sleepers if distances[point_of(world, one)[::-1]] <= reach]
        for entity, band in woken:
            sleeper = world.get(entity, Sleeper)
            world.set(entity, replace(band, aggression=sleeper.wakes_to, scene=sleeper.scene, is_noticed=False))
            world.remove(entity, HasHailed)
        if woken:
            world.tell(Text("news.woken"), "harm")
