"""Takes in one pass the steps of a walk on which nothing can happen, which is most of them."""

from engine import ROOT, Entity, World
from engine.ecs.derived import derived
from engine.grid.points import Point, as_bits, as_mask, bits_around
from engine.grid.tiles import Grid
from game.rules.castle.components import At, Creeping, HasHailed, Inside, Plan, Room, Seen, Walking
from game.rules.castle.events import Roaming, Stepped
from game.rules.castle.plan_queries import fixtures_with, open_ground, routing_on, sight_on
from game.rules.combat.components import Band
from game.rules.core.units import HOSTILE, WATCHFUL


def take_quiet_steps(world: World, walking: Walking) -> Walking:
    """Move the party as far as single steps would with no event, and return what is left of the walk.

    It stops short of another room, a door, a fixture, the last step, and any tile from which a band that could act, or
    something that stops an explorer, is seen. An explorer also stops once its goal shows nothing new.
    """
    inside = world.the(Inside)
    handlers = world.registry.handlers
    if handlers[Stepped] or handlers[Roaming] or routing_on(world, inside.plan).is_stepwise:
        return walking
    floor, seen = world.get(inside.plan, Plan), world.get(inside.plan, Seen).tiles
    rooms, width = floor.room_numbers, floor.tiles.width
    here = rooms[inside.x, inside.y]
    if (here and inside.room != floor.rooms[here - 1]) or fixtures_with(world, inside.plan, Creeping):
        return walking
    sight, (plain, fixtures, bands) = sight_on(world, inside.plan), _tile_bits(world, inside.plan)
    known = before = as_bits(seen.cells)
    alarming = bands | (fixtures & ~known if walking.is_exploring else 0)
    worth_seeing = _around_the_goal(world, floor, walking.path[-1]) if walking.is_exploring else None
    x, y, taken = inside.x, inside.y, 0
    for point in walking.path[: walking.steps_left - 1]:
        if worth_seeing is not None and not worth_seeing & ~known:
            break
        is_next = max(abs(point[0] - x), abs(point[1] - y)) == 1
        if not is_next or rooms[point] != here or not plain >> (point[1] * width + point[0]) & 1:
            break
        if (visible := sight[point]) & alarming:
            break
        (x, y), known, taken = point, known | visible, taken + 1
    if not taken:
        return walking
    world.set(ROOT, Inside(inside.adventure, inside.plan, x, y, inside.room, inside.stowed))
    if known != before:
        world.set(inside.plan, Seen(Grid(as_mask(known, seen.cells.shape))))
    return Walking(walking.path[taken:], walking.steps_left - taken, walking.is_exploring)


def _around_the_goal(world: World, floor: Plan, goal: Point) -> int | None:
    """Return the bits of a goal and the tiles next to it, or None for one in a new room, which is worth reaching."""
    if (number := floor.room_numbers[goal]) and not world.get(floor.rooms[number - 1], Room).is_visited:
        return None
    return bits_around(goal, floor.tiles.width)


@derived
def _tile_bits(world: World, plan: Entity) -> tuple[int, int, int]:
    """Return as bits the tiles with nothing to walk into, those of all fixtures, and those of restless bands."""
    width, fixtures, bands = world.get(plan, Plan).tiles.width, 0, 0
    for entity, at in fixtures_with(world, plan, At):
        fixtures |= (bit := 1 << (at.y * width + at.x))
        if (band := world.find(entity, Band)) and not _is_at_rest(world, entity, band):
            bands |= bit
    return as_bits(open_ground(world, plan)) & ~fixtures, fixtures, bands


def _is_at_rest(world: World, entity: Entity, band: Band) -> bool:
    """Return whether `WatchSystem` would leave this band as it is, wherever in its sight the party stood."""
    if not band.is_noticed or not band.aggression or band.aggression == HOSTILE:
        return False
    return band.aggression <= WATCHFUL or world.has(entity, HasHailed)
