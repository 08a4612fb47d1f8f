"""Questions about the plan that the party is on: what is where, and what can be seen."""

from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

import numpy as np

from engine import ROOT, Entity, World
from engine.ecs.derived import derived
from engine.ecs.store import Key
from engine.grid.points import Mask, Point, as_bits, as_mask, bits_around
from engine.grid.sight import field_of_view
from engine.grid.tiles import Grid, cells_among
from engine.packs.content import Content, of_content
from game.rules.castle.components import At, Chest, Darkness, Fixtures, Inside, Plan, Seen, Thing, Token
from game.rules.castle.events import Routing
from game.rules.combat.components import Band
from game.rules.land.content import Tile

T = TypeVar("T")
SIGHT = 12


def party_point(world: World) -> Point:
    inside = world.the(Inside)
    return inside.x, inside.y


def point_of(world: World, entity: Entity) -> Point:
    at = world.get(entity, At)
    return at.x, at.y


def tile_at(world: World, plan: Entity, point: Point) -> str:
    floor = world.get(plan, Plan)
    return floor.legend[floor.tiles[point]] if point in floor.tiles else "void"


def standing_on(world: World, plan: Entity, point: Point) -> list[Entity]:
    """Return what is on a tile. What stands on one square of a solid landmark is on them all."""
    floor, name = world.get(plan, Plan), tile_at(world, plan, point)
    if not (tile := world.content[Tile].get(name)) or tile.size == (1, 1) or tile.walkable:
        return world.having(At(plan, *point))
    (width, height), piece = tile.size, floor.tiles[point] - floor.legend.index(name)
    left, top = point[0] - piece % width, point[1] - piece // width
    return [one for y in range(height) for x in range(width) for one in world.having(At(plan, left + x, top + y))]


def set_tile(world: World, at: At, tile: str) -> None:
    floor, number = with_tile(world.get(at.plan, Plan), tile)
    world.set(at.plan, replace(floor, tiles=floor.tiles.with_cell((at.x, at.y), number)))


def with_tile(floor: Plan, tile: str) -> tuple[Plan, int]:
    """Return a plan whose legend has this tile, and its number there."""
    floor = floor if tile in floor.legend else replace(floor, legend=(*floor.legend, tile))
    return floor, floor.legend.index(tile)


def room_at(world: World, plan: Entity, point: Point) -> Entity | None:
    floor = world.get(plan, Plan)
    number = floor.room_numbers[point]
    return floor.rooms[number - 1] if number else None


def place(world: World, entity: Entity, at: At) -> Entity:
    world.set(entity, at)
    if entity not in (fixtures := world.get(at.plan, Fixtures).entities):
        world.set(at.plan, Fixtures((*fixtures, entity)))
    return entity


def fixtures_of(world: World, plan: Entity) -> tuple[Entity, ...]:
    return world.get(plan, Fixtures).entities


@derived
def fixtures_with(world: World, plan: Entity, kind: type[T]) -> tuple[tuple[Entity, T], ...]:
    found = ((entity, world.find(entity, kind)) for entity in fixtures_of(world, plan))
    return tuple((entity, value) for entity, value in found if value is not None and world.has(entity, At))


@derived
def tokens_on(world: World, plan: Entity) -> list[tuple[Entity, Token]]:
    """Return the tokens that mods have put on a plan, but for any beyond its edge."""
    tokens = [(entity, token) for entity, token in world.every(Token) if token.plan == plan]
    return [(entity, token) for entity, token in tokens if (token.x, token.y) in world.get(plan, Plan).tiles]


def is_obstacle(world: World, entity: Entity) -> bool:
    chest = world.find(entity, Chest)
    return world.has(entity, Band) or world.has(entity, Thing) or (chest is not None and not chest.is_open)


def walkable(world: World, plan: Entity) -> Mask:
    floor = world.get(plan, Plan)
    return cells_among(floor.tiles, _tiles_that_are(world.content, floor.legend, "walkable"))


@derived
def routing_on(world: World, plan: Entity) -> Routing:
    return world.emit(Routing(plan))


def open_ground(world: World, plan: Entity) -> Mask:
    """Return the tiles that can be walked on without opening a door."""
    floor = world.get(plan, Plan)
    doors = cells_among(floor.tiles, _tiles_that_are(world.content, floor.legend, "opens_to"))
    ground: Mask = walkable(world, plan) & ~doors
    return ground


@of_content
def _tiles_that_are(content: Content, legend: tuple[str, ...], quality: str) -> tuple[int, ...]:
    return tuple(number for number, name in enumerate(legend) if getattr(content[Tile].get(name), quality, False))


class PlanSight(dict[Point, int]):
    """What is seen from each tile of a plan, as bits. In the dark, and into it, only the next tiles are seen."""

    def __init__(self, tiles: Grid, clear: tuple[int, ...], room_numbers: Grid, unlit: tuple[int, ...]) -> None:
        lit = ~cells_among(room_numbers, unlit)
        self._clear, self._lit = cells_among(tiles, clear) & lit, as_bits(lit) if unlit else None

    def __missing__(self, eye: Point) -> int:
        visible = as_bits(field_of_view(self._clear, eye, SIGHT))
        self[eye] = visible if self._lit is None else visible & self._lit | bits_around(eye, self._clear.shape[1])
        return self[eye]


_sight = lru_cache(maxsize=8)(PlanSight)


def sight_on(world: World, plan: Entity) -> PlanSight:
    floor = world.get(plan, Plan)
    clear = _tiles_that_are(world.content, floor.legend, "clear")
    return _sight(floor.tiles, clear, floor.room_numbers, world.get(plan, Darkness).rooms)


def in_sight(world: World) -> Mask:
    """Return the tiles that the party sees now."""
    inside = world.the(Inside)
    return as_mask(sight_on(world, inside.plan)[inside.x, inside.y], world.get(inside.plan, Plan).tiles.cells.shape)


def tiles_with_sight_of(world: World, plan: Entity, point: Point) -> Mask:
    """Return the tiles from which a lit point can be seen, shut doors among them. A dark one is seen from none."""
    floor = world.get(plan, Plan)
    clear = cells_among(floor.tiles, _tiles_that_are(world.content, floor.legend, "clear"))
    lit = ~cells_among(floor.room_numbers, world.get(plan, Darkness).rooms)
    return field_of_view(clear & lit, point, SIGHT) if lit[point[1], point[0]] else np.zeros_like(lit)


def is_dark_at(world: World, plan: Entity, point: Point) -> bool:
    return world.get(plan, Plan).room_numbers[point] in world.get(plan, Darkness).rooms


def look_around(world: World) -> Mask:
    """Add the tiles in sight to those that the party has seen, and return them."""
    plan, visible = world.the(Inside).plan, in_sight(world)
    seen = world.get(plan, Seen).tiles
    if (now := Grid(seen.cells | visible.view(np.uint8))) != seen:
        world.set(plan, Seen(now))
    return visible


def free_spot_near(world: World, plan: Entity, point: Point) -> Point:
    """Return the nearest tile of the same room, or failing that of the floor, with nothing and nobody on it."""
    floor, inside = world.get(plan, Plan), world.find(ROOT, Inside)
    free = walkable(world, plan).copy()
    for _, at in fixtures_with(world, plan, At):
        free[at.y, at.x] = False
    if inside and inside.plan == plan:
        free[inside.y, inside.x] = False
    if (room := floor.room_numbers[point]) and (in_room := free & (floor.room_numbers.cells == room)).any():
        free = in_room
    rows, columns = np.nonzero(free)
    nearest = np.argmin((columns - point[0]) ** 2 + (rows - point[1]) ** 2)
    return int(columns[nearest]), int(rows[nearest])


def named_in_castle(world: World, kind: str, name: str) -> Entity | None:
    """Return a `room` or a `fixture` of the castle that the party is in, by the id that its author gave it."""
    inside = world.find(ROOT, Inside)
    return world.keyed(f"{kind}:{inside.adventure}/{name}") if inside else None


def castle_of(world: World, room: Entity) -> str:
    """Return the id of a room's castle. `Inside` has it too, but what is derived from that is lost at every step."""
    return world.get(room, Key).key.removeprefix("room:").partition("/")[0]
