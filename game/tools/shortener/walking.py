"""Walks toward a tile that the party may not have seen, by the whole plan."""

from engine import ROOT, Entity, World
from engine.ecs.store import Write
from engine.grid.paths import UNREACHABLE, Distances, distances_from, reachable_from
from engine.grid.points import Point, steps_between
from engine.turns.agenda import Step
from game.client.model import Command
from game.rules.castle.components import At, Door, Inside, Seen, Walking
from game.rules.castle.movement.known_fixtures import stops_the_party
from game.rules.castle.movement.routes import known_ways, route_to_unexplored
from game.rules.castle.plan_queries import fixtures_with, party_point, standing_on, walkable
from game.rules.combat.components import Band
from game.tools.shortener.trials import Trial

EXPLORE: Command = {"do": "explore"}


def walk_to(point: Point) -> Command:
    return {"do": "walk", "x": point[0], "y": point[1]}


def aim_of(world: World, command: Command) -> Point | None:
    """Return the tile that a walk or a step is for."""
    if command["do"] == "step":
        x, y = party_point(world)
        return x + command["dx"], y + command["dy"]
    return (command["x"], command["y"]) if command["do"] == "walk" else None


def obstacles_at(world: World, point: Point) -> list[Entity]:
    return [one for one in standing_on(world, world.the(Inside).plan, point) if stops_the_party(world, one)]


def last_step(journal: list[Write], start: Inside) -> tuple[Point, bool]:
    """Return how far the party came on foot in one command, and whether it was then taken elsewhere."""
    here, path = _point(start), set[Point]()
    for _, kind, _, new in journal:
        if isinstance(new, Walking):
            path.update(new.path)
        elif kind is Inside:
            if not isinstance(new, Inside) or new.plan != start.plan:
                return here, True
            if _point(new) not in path and steps_between(_point(new), here) > 1:
                return here, True
            here = _point(new)
    return here, False


def has_bumped(world: World, journal: list[Write], start: Inside, goal: Point, obstacles: list[Entity]) -> bool:
    """Return whether a walk came up to what stands on its goal and set that off."""
    end, was_moved = last_step(journal, start)
    if was_moved and obstacles and steps_between(end, goal) <= 1:
        return True
    return any(
        (kind is Door and entity in obstacles)
        or (isinstance(new, Step) and not {*obstacles}.isdisjoint(world.layouts[kind].targets(new)))
        for entity, kind, _, new in journal
    )


def approach(trial: Trial, goal: Point) -> bool:
    """Give the one command that brings the party nearest to a tile. Return whether any does."""
    world, inside, before = trial.world, trial.world.the(Inside), len(trial)
    if world.get(inside.plan, Seen).tiles[goal] and trial.give(walk_to(goal)):
        return True
    distances = _distances_to(world, goal)
    known = reachable_from(known_ways(world), party_point(world))
    y, x = divmod(int((distances * known + UNREACHABLE * ~known).argmin()), distances.shape[1])
    if distances[y, x] == UNREACHABLE:
        return False
    # Exploring goes on round corners, where a walk must stop at the last tile in sight.
    if route_to_unexplored(world).path and trial.give(EXPLORE):
        (end_x, end_y), was_moved = last_step(trial.history.last_journal, inside)
        if not was_moved and world.has(ROOT, Inside) and distances[end_y, end_x] <= distances[y, x]:
            return True
        trial.history.go_back_to(before)
    return (x, y) != _point(inside) and trial.give(walk_to((x, y)))


def _distances_to(world: World, goal: Point) -> Distances:
    plan = world.the(Inside).plan
    ground = walkable(world, plan).copy()
    for entity, at in fixtures_with(world, plan, At):
        if stops_the_party(world, entity) and not world.has(entity, Band):
            ground[at.y, at.x] = False
    return distances_from(ground, [goal])


def _point(inside: Inside) -> Point:
    return inside.x, inside.y
