"""Where the party is, whether that is outdoors, and the separate dice streams of each place."""

from engine import ROOT, System, World, on
from engine.ecs.derived import derived
from engine.ecs.world import Throwing
from game.rules.castle.components import Inside
from game.rules.castle.content import Adventure
from game.rules.castle.movement.party_placement import is_open_to_the_sky
from game.rules.land.components import Settlement, Stop, Whereabouts


def is_on_the_land(world: World) -> bool:
    """Return whether the party is on the roads or in a settlement, and so in no castle."""
    return not world.has(ROOT, Inside)


@derived
def is_outdoors(world: World) -> bool:
    """Return whether the party has no roof over it. Between a castle's rooms, the one last stood in counts."""
    inside = world.find(ROOT, Inside)
    return inside is None or is_open_to_the_sky(world, inside.room)


def terrain_of(world: World) -> str | None:
    """Return the terrain about the party or its castle: `meadow`, `forest`, `hills` or `marsh`. None off the land."""
    here = world.find(ROOT, Whereabouts)
    return world.get(here.stop, Stop).terrain if here else None


def place_key(world: World) -> str:
    """Return the key of the party's place: a castle, a settlement, or the road as a whole."""
    if inside := world.find(ROOT, Inside):
        return inside.adventure
    whereabouts = world.find(ROOT, Whereabouts)
    if whereabouts and world.has(whereabouts.stop, Settlement):
        return settlement_key(world.get(whereabouts.stop, Stop))
    return "road"


def to_scale(world: World, amount: int) -> int:
    """Return coins, XP or RP that a scene names, at the scale of the castle that the party is in."""
    inside = world.find(ROOT, Inside)
    return world.content[Adventure][inside.adventure].scaled(amount) if inside else amount


def settlement_key(stop: Stop) -> str:
    return f"stop {stop.number}"


class StreamSystem(System):
    """Each place has its own dice for each purpose, so what is done in one castle changes no roll in another."""

    @on(Throwing)
    def use_local_stream(self, world: World, throwing: Throwing) -> None:
        throwing.stream = f"{place_key(world)}/{throwing.stream}"
