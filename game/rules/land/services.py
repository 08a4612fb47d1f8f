"""What each settlement offers, and where the nearest temple is."""

from engine import ROOT, Entity, Text, World, text
from engine.ecs.derived import derived
from engine.packs.content import Content, of_content
from engine.packs.content_types import values_in
from engine.scenes.verbs import PASSAGES, Passage
from game.rules.core.options import played_alone
from game.rules.heroes.party import fallen
from game.rules.items.verbs import Shop
from game.rules.land.components import Settlement, Stop, Whereabouts
from game.rules.land.content import WrittenSettlement
from game.rules.land.travel import stop_name
from game.rules.land.verbs import Service

SERVICES = ("inn", "shop", "temple", "recruits")


@of_content
def services_of(content: Content, place: str) -> tuple[str, ...]:
    """Return those of `SERVICES` that a settlement's scene leads to."""
    passages, found = [content[WrittenSettlement][place].scene], set[str]()
    for name in passages:
        for value, described in values_in(content[Passage][name]):
            if isinstance(value, Service | Shop):
                found.add(value.service if isinstance(value, Service) else "shop")
            elif described.ref == PASSAGES and value in content[Passage] and value not in passages:
                passages.append(value)
    return tuple(service for service in SERVICES if service in found)


def services_named(world: World, place: str) -> Text | None:
    services = [name for name in services_of(world.content, place) if name != "temple" or _temples_raise(world)]
    return text("detail.services", services=[Text(f"service.{name}") for name in services]) if services else None


def way_to_a_temple(world: World) -> tuple[Entity, Text] | None:
    """Return the nearest temple's circle and words for the way there, while a hero lies fallen."""
    here = world.find(ROOT, Whereabouts)
    if not (here and fallen(world) and _temples_raise(world)) or played_alone(world):
        return None
    if (nearest := _nearest_temple(world, here.stop)) is None:
        return None
    stop, moves = nearest
    return stop, text("goal.temple" if moves else "goal.temple_here", place=stop_name(world, stop), n=moves)


def _temples_raise(world: World) -> bool:
    return world.option("death") == "temple"


@derived
def _nearest_temple(world: World, start: Entity) -> tuple[Entity, int] | None:
    ways, seen = [(start, 0)], {start}
    for stop, moves in ways:
        if (settlement := world.find(stop, Settlement)) and "temple" in services_of(world.content, settlement.place):
            return stop, moves
        ways += [(onward, moves + 1) for onward in world.get(stop, Stop).roads if onward not in seen]
        seen.update(world.get(stop, Stop).roads)
    return None
