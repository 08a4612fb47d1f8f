"""Hazards stand on the plan and act by their aggression: they sleep, watch, hail or hunt."""

from dataclasses import replace

from engine import ROOT, Entity, System, World, answers, on, text
from engine.grid import distances_from, path_downhill, steps_between
from engine.scenes import Scene
from game.components.castle import At, HasHailed, Inside
from game.components.combat import Band, Unfinished
from game.components.steps import HazardsStir
from game.content.verbs import Present, Remove, Temper
from game.systems.castle.ground import (
    fixtures_with,
    is_obstacle,
    look_around,
    named_in_castle,
    party_point,
    point_of,
    room_at,
    walkable,
)
from game.systems.combat.bands import HOSTILE, WATCHFUL, aggression_of, disband, manner_name, meet, return_to
from game.systems.events import Bumped, Leaving
from game.systems.naming import name_of


def _fixture(world: World, name: str) -> Entity | None:
    return world.current(Scene)[1].subject if name == "them" else named_in_castle(world, "fixture", name)


def _confront(world: World, entity: Entity) -> None:
    band = world.get(entity, Band)
    world.set(entity, HasHailed())
    if world.has(entity, Unfinished):
        return_to(world, entity)
    else:
        world.push(Scene(band.scene or "", subject=entity))
        if not band.scene:
            meet(world, entity, band.branches)


class WatchSystem(System):
    """Bands act only while they and the party can see each other, so a shut door or a corner ends a chase."""

    @on(HazardsStir)
    def stir(self, world: World, _stir: HazardsStir) -> None:
        if not (inside := world.find(ROOT, Inside)):
            return
        visible = look_around(world)
        for entity, band in list(fixtures_with(world, inside.plan, Band)):
            x, y = point_of(world, entity)
            if not visible[y, x]:
                continue
            aggression = aggression_of(world, entity)
            if not band.is_noticed:
                world.set(entity, replace(world.get(entity, Band), is_noticed=True))
                world.tell(text("news.sees", band=name_of(world, entity), manner=manner_name(aggression)))
            is_within_reach = steps_between((x, y), party_point(world)) == 1
            if aggression == HOSTILE and not is_within_reach:
                self._hunt(world, entity)
            elif aggression == HOSTILE or (aggression > WATCHFUL and self._would_hail(world, entity)):
                _confront(world, entity)
                return

    def _would_hail(self, world: World, band: Entity) -> bool:
        plan = world.the(Inside).plan
        is_same_room = room_at(world, plan, point_of(world, band)) == room_at(world, plan, party_point(world))
        return is_same_room and not world.has(band, HasHailed)

    def _hunt(self, world: World, band: Entity) -> None:
        plan = world.the(Inside).plan
        ways = walkable(world, plan)
        for other, at in fixtures_with(world, plan, At):
            ways[at.y, at.x] &= other == band or not is_obstacle(world, other)
        path = path_downhill(distances_from(ways, [party_point(world)]), point_of(world, band))
        if len(path) > 1:
            world.set(band, At(plan, *path[0]))

    @on(Bumped)
    def walk_up(self, world: World, bumped: Bumped) -> None:
        if world.has(bumped.entity, Band):
            _confront(world, bumped.entity)

    @on(Leaving)
    def forget(self, world: World, _leaving: Leaving) -> None:
        if inside := world.find(ROOT, Inside):
            for entity, _ in list(fixtures_with(world, inside.plan, HasHailed)):
                world.remove(entity, HasHailed)


class FixtureSystem(System):
    @on(Temper)
    def temper(self, world: World, verb: Temper) -> None:
        for name, aggression in verb.temper.items():
            if (entity := _fixture(world, name)) and (band := world.find(entity, Band)):
                world.set(entity, replace(band, aggression=aggression))
                world.remove(entity, Unfinished)

    @on(Remove)
    def remove(self, world: World, verb: Remove) -> None:
        if (entity := _fixture(world, verb.remove)) and world.has(entity, At):
            if world.has(entity, Band):
                disband(world, entity)
            else:
                world.remove(entity, At)

    @answers(Present)
    def is_present(self, world: World, condition: Present, _scene: Scene) -> bool:
        return world.has(_fixture(world, condition.present), At)
