"""Walks to a known room, thing or exit on another floor, by stairs that the party has taken before."""

from collections.abc import Iterator
from dataclasses import replace

from engine import ROOT, Entity, Offer, System, Text, World, command, offers, on, text
from engine.ecs.derived import derived
from engine.grid.paths import reachable_from
from engine.grid.points import Mask, Point, with_neighbours
from engine.values.frozen import frozen
from game.rules.castle.components import (
    Approached,
    At,
    Crossing,
    Exit,
    Exploring,
    Inside,
    Plan,
    Room,
    Seen,
    Stairs,
    Thing,
    Walking,
)
from game.rules.castle.movement.known_fixtures import are_open_stairs, are_unused_stairs, fixture_name
from game.rules.castle.movement.party_placement import written_room
from game.rules.castle.movement.routes import known_ways, route_to, warned_goals
from game.rules.castle.movement.walking import has_news
from game.rules.castle.plan_queries import fixtures_with, party_point, point_of, room_at, walkable

MOST_LEGS = 12


@command("walk_far")
@frozen
class WalkFar:
    to: Entity


@derived
def _known_stairs(world: World, plan: Entity) -> list[Entity]:
    stairs = (entity for entity, _ in fixtures_with(world, plan, Stairs))
    return [entity for entity in stairs if are_open_stairs(world, entity) and not are_unused_stairs(world, entity)]


@derived
def _reach_from(world: World, stairs: Entity) -> Mask:
    """Return the tiles that can be come up to from these stairs, as far as the party knows their floor."""
    at = world.get(stairs, At)
    ways = walkable(world, at.plan) & (world.get(at.plan, Seen).tiles.cells > 0)
    return with_neighbours(reachable_from(ways, (at.x, at.y)))


def _first_stairs(world: World) -> dict[Entity, Entity]:
    """Return each place on another floor, the nearest first, with the stairs of this floor that lead toward it."""
    here, found = world.the(Inside).plan, dict[Entity, Entity]()
    if not _known_stairs(world, here):
        return found
    near = with_neighbours(reachable_from(known_ways(world), party_point(world)))
    legs = [(stairs, stairs) for stairs in _known_stairs(world, here) if near[point_of(world, stairs)[::-1]]]
    taken = {stairs for stairs, _ in legs}
    for stairs, first in legs:
        end = world.get(stairs, Stairs).to
        plan, reach = world.get(end, At).plan, _reach_from(world, end)
        for place in _places_on(world, plan) if plan != here else ():
            if reach[_point(world, place)[::-1]]:
                found.setdefault(place, first)
        onward = [one for one in _known_stairs(world, plan) if one not in taken and one != end]
        legs += [(one, first) for one in onward if reach[point_of(world, one)[::-1]]]
        taken.update(one for one, _ in legs)
    return found


@derived
def _places_on(world: World, plan: Entity) -> list[Entity]:
    seen = world.get(plan, Seen).tiles
    fixtures = [entity for kind in (Exit, Thing) for entity, _ in fixtures_with(world, plan, kind)]
    rooms = [room for room in world.get(plan, Plan).rooms if world.get(room, Room).is_visited]
    return [*(entity for entity in fixtures if seen[point_of(world, entity)]), *rooms]


def _point(world: World, place: Entity) -> Point:
    spot = world.find(place, Room) or world.get(place, At)
    return spot.x, spot.y


def _label(world: World, place: Entity) -> Text:
    if world.has(place, Room):
        return Text(written_room(world, place).name)
    name, at = fixture_name(world, place) or Text("name.exit"), world.get(place, At)
    room = room_at(world, at.plan, (at.x, at.y))
    is_named = room and world.get(room, Room).is_visited
    return text("do.walk_to", thing=name, room=Text(written_room(world, room).name)) if room and is_named else name


class OtherFloorsSystem(System):
    @offers(WalkFar, during=Exploring)
    def offer_walk_far(self, world: World, _prompt: Exploring) -> Iterator[Offer]:
        menu = Text("menu.walk"), Text("menu.other_floors")
        for place, stairs in _first_stairs(world).items():
            x, y = point_of(world, stairs)
            warning = next((warning for warning, goals in warned_goals(world) if goals[y, x]), None)
            tags = ("visited",) * world.has(place, Approached)
            yield Offer(WalkFar(place), _label(world, place), menu, warning=warning, tags=tags)

    @on(WalkFar)
    def set_out(self, world: World, order: WalkFar) -> None:
        world.push(Crossing(order.to))

    @on(Crossing)
    def go_on(self, world: World, crossing: Crossing) -> None:
        """Walk the next leg. It stops where any walk would, and before a way that the player was not warned of."""
        entity, goal, inside = world.current(Crossing)[0], crossing.goal, world.find(ROOT, Inside)
        spot = world.find(goal, Room) or world.find(goal, At)
        has_climbed = sum(line.text.id == "news.stairs" for line in world.news) == crossing.legs < MOST_LEGS
        if goal and spot and inside and has_climbed and not has_news(world):
            aim = goal if spot.plan == inside.plan else _first_stairs(world).get(goal)
            if aim and (route := route_to(world, _point(world, aim))).path and not (route.warning and crossing.legs):
                world.set(entity, replace(crossing, legs=crossing.legs + 1))
                world.push(Walking(route.path, len(route.path)))
                return
        world.finish(Crossing)
