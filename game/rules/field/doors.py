"""Opens doors on the field, and says which can be shut."""

from engine import Entity, World
from engine.grid.points import Point
from game.rules.castle.components import At, Door
from game.rules.castle.content import DoorStyle
from game.rules.castle.plan_queries import point_of, set_tile, tile_at
from game.rules.field.components import Field, FieldRecord
from game.rules.land.content import Tile


def open_door_at(world: World, point: Point) -> None:
    plan = world.the(Field).plan
    if opened := world.content[Tile][tile_at(world, plan, point)].opens_to:
        set_tile(world, At(plan, *point), opened)


def can_be_shut(world: World, door: Entity) -> bool:
    """Return whether a door stands open, and has not been forced in this battle."""
    point, style = point_of(world, door), world.content[DoorStyle][world.get(door, Door).style]
    return tile_at(world, world.the(Field).plan, point) == style.open and point not in world.the(FieldRecord).forced
