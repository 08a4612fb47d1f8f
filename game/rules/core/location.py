"""Where the party is, as a key, and the separate dice streams of each place."""

from engine import ROOT, System, World, on
from engine.ecs.world import Throwing
from game.rules.castle.components import Inside
from game.rules.land.components import Settlement, Stop, Whereabouts


def is_outdoors(world: World) -> bool:
    return not world.has(ROOT, Inside)


def place_key(world: World) -> str:
    """Return the key of the party's place: a castle, a settlement, or the road as a whole."""
    if inside := world.find(ROOT, Inside):
        return inside.adventure
    whereabouts = world.find(ROOT, Whereabouts)
    if whereabouts and world.has(whereabouts.stop, Settlement):
        return settlement_key(world.get(whereabouts.stop, Stop))
    return "road"


def settlement_key(stop: Stop) -> str:
    return f"stop {stop.number}"


class StreamSystem(System):
    """Each place has its own dice for each purpose, so what is done in one castle changes no roll in another."""

    @on(Throwing)
    def use_local_stream(self, world: World, throwing: Throwing) -> None:
        throwing.stream = f"{place_key(world)}/{throwing.stream}"
