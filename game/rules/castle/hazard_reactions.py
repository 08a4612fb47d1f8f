"""How hazards on a plan react to the party, by their aggression: they sleep, watch, hail or hunt."""

from dataclasses import replace

from engine import ROOT, Entity, System, World, on, text
from engine.grid.paths import shortest_path
from engine.grid.points import Mask, Point, steps_between
from engine.scenes.interpreter import Scene
from game.rules.castle.components import At, Creeping, HasHailed, HazardsStir, Inside, Plan, Seen, Walking
from game.rules.castle.events import Bumped, Closing, Leaving, Roaming
from game.rules.castle.movement.known_fixtures import newly_seen
from game.rules.castle.plan_queries import (
    fixtures_with,
    is_dark_at,
    is_obstacle,
    look_around,
    open_ground,
    party_point,
    point_of,
    room_at,
)
from game.rules.combat.components import Band, Unfinished
from game.rules.combat.meetings.bands import aggression_of, manner_name, meet, return_to, start_battle
from game.rules.core.naming import name_of
from game.rules.core.units import HOSTILE, WATCHFUL
from game.rules.story.journal import enter_in_bestiary

CREEPING_STEPS = 3
CREEPS_FROM = 20


def _confront(world: World, entity: Entity) -> None:
    band = world.get(entity, Band)
    world.set(entity, HasHailed())
    if world.has(entity, Unfinished):
        return_to(world, entity)
    else:
        world.push(Scene(band.scene or "", subject=entity))
        if not band.scene:
            meet(
                world,
                entity,
                band.branches,
                has_volley=not is_dark_at(world, world.the(Inside).plan, point_of(world, entity)),
            )


def _announce_newly_seen(world: World, seen_before: Seen) -> None:
    """Tell an exploring party of what has come into sight, which stops it."""
    walk = world.nearest(Walking)
    is_exploring = walk is not None and walk[1].is_exploring and all(line.secret for line in world.news)
    if is_exploring and (names := newly_seen(world, seen_before)):
        world.tell(text("news.notices", things=text("name.list", names=names)))


class WatchSystem(System):
    """Lets bands notice, chase and confront the party.

    They act only while they and the party can see each other, so a shut door or a corner ends a chase.
    """

    @on(HazardsStir)
    def react_to_party(self, world: World, _stir: HazardsStir) -> None:
        if not (inside := world.find(ROOT, Inside)):
            return
        seen_before = world.get(inside.plan, Seen)
        visible = look_around(world)
        if world.get(inside.plan, Seen) is not seen_before:
            _announce_newly_seen(world, seen_before)
        for entity, band in fixtures_with(world, inside.plan, Band):
            if world.has(entity, Creeping) and self._creeps_up(world, entity, visible):
                world.tell(text("news.crept_up", band=name_of(world, entity)), "harm")
                world.set(entity, replace(band, is_noticed=True))
                world.push(Scene("", subject=entity))
                start_battle(world, entity, band.branches, has_volley=False)
                return
            may_hunt = not world.registry.handlers[Roaming] or self._roam(world, entity, visible)
            x, y = point_of(world, entity)
            if not visible[y, x]:
                continue
            aggression = aggression_of(world, entity)
            if not band.is_noticed:
                world.set(entity, replace(world.get(entity, Band), is_noticed=True))
                enter_in_bestiary(world, (card for card, _ in band.cards))
                world.tell(text("news.sees", band=name_of(world, entity), manner=manner_name(aggression)))
            is_within_reach = steps_between((x, y), party_point(world)) == 1
            if aggression == HOSTILE and not is_within_reach:
                path = [] if world.has(entity, Creeping) or not may_hunt else self._way_to_party(world, entity)
                if 1 < len(path) <= world.emit(Closing()).steps:
                    _confront(world, entity)
                    return
                if len(path) > 1:
                    world.set(entity, At(inside.plan, *path[0]))
            elif aggression == HOSTILE or (aggression > WATCHFUL and self._would_hail(world, entity)):
                _confront(world, entity)
                return

    def _roam(self, world: World, entity: Entity, visible: Mask) -> bool:
        """Let mods send a band a step elsewhere, and return whether it is left to hunt the party."""
        at, party = world.get(entity, At), At(world.the(Inside).plan, *party_point(world))
        hunts = bool(visible[at.y, at.x]) and aggression_of(world, entity) == HOSTILE
        band = world.get(entity, Band)
        goal = world.emit(Roaming(entity, at, band.aggression, band.scene is not None, party if hunts else None)).goal
        if hunts and goal == party:
            return True
        if goal and goal.plan == at.plan and (goal.x, goal.y) in world.get(at.plan, Plan).tiles:
            step = [At(at.plan, *point) for point in self._way_to(world, entity, (goal.x, goal.y))[:1]]
            if step and step != [party] and not world.having(step[0]):
                world.set(entity, *step)
        return False

    def _would_hail(self, world: World, band: Entity) -> bool:
        plan = world.the(Inside).plan
        is_same_room = room_at(world, plan, point_of(world, band)) == room_at(world, plan, party_point(world))
        return is_same_room and not world.has(band, HasHailed)

    def _creeps_up(self, world: World, band: Entity, visible: Mask) -> bool:
        """Move an unseen band, and return whether it strikes.

        It takes three steps for each of the party's, and strikes if the last brings it within reach.
        """
        x, y = point_of(world, band)
        if visible[y, x] or steps_between((x, y), party_point(world)) > CREEPS_FROM:
            return False
        path = self._way_to_party(world, band)[:-1]
        for steps, (x, y) in enumerate(path[:CREEPING_STEPS] if len(path) <= CREEPS_FROM else (), 1):
            world.set(band, At(world.the(Inside).plan, x, y))
            if visible[y, x] or steps == len(path):
                return steps == len(path)
        return False

    def _way_to_party(self, world: World, band: Entity) -> list[Point]:
        return self._way_to(world, band, party_point(world))

    def _way_to(self, world: World, band: Entity, goal: Point) -> list[Point]:
        """Return a band's path to a tile. No hazard opens a door."""
        plan = world.the(Inside).plan
        ways = open_ground(world, plan)
        for other, at in fixtures_with(world, plan, At):
            if other != band and is_obstacle(world, other):
                ways[at.y, at.x] = False
        return shortest_path(ways, point_of(world, band), [goal])

    @on(Bumped)
    def confront_bumped_band(self, world: World, bumped: Bumped) -> None:
        if world.has(bumped.entity, Band):
            _confront(world, bumped.entity)

    @on(Leaving)
    def forget_hails(self, world: World, _leaving: Leaving) -> None:
        if inside := world.find(ROOT, Inside):
            for entity, _ in fixtures_with(world, inside.plan, HasHailed):
                world.remove(entity, HasHailed)
