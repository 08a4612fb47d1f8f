"""Travel on the roads. The party is one token, which moves by itself between forks, where the leader decides."""

from collections.abc import Iterator
from dataclasses import replace

from engine import ROOT, Entity, Offer, System, Text, World, command, offers, on, text
from engine.scenes.interpreter import Scene
from engine.values.frozen import frozen
from game.rules.castle.content import Adventure
from game.rules.castle.events import Leaving, Reached
from game.rules.combat.events import Retreat
from game.rules.combat.meetings.bands import return_to
from game.rules.core.location import is_on_the_land
from game.rules.core.naming import name_of
from game.rules.items.carrying import overload_warning
from game.rules.land.components import (
    Arrival,
    Calendar,
    Dusk,
    Journey,
    Lurking,
    Seals,
    Settlement,
    Site,
    Stop,
    Travelling,
    Whereabouts,
)
from game.rules.land.content import Tile, WrittenSettlement
from game.rules.land.encounters import roll_for_encounter
from game.rules.land.events import Crossing

HEADINGS = {
    (0, -1): "north", (1, -1): "north_east", (1, 0): "east", (1, 1): "south_east",
    (0, 1): "south", (-1, 1): "south_west", (-1, 0): "west", (-1, -1): "north_west",
}  # fmt: skip


@command("go")
@frozen
class Go:
    """Take the road whose next circle is `to`."""

    to: Entity


@command("visit")
@frozen
class Visit:
    """Go back into the settlement that the party stands at."""


def is_halt(world: World, stop: Entity) -> bool:
    return len(world.get(stop, Stop).roads) != 2 or world.has(stop, Settlement) or world.has(stop, Site)


def road_from(world: World, here: Entity, first: Entity) -> list[Entity]:
    """Return the circles from `first` up to the next halt."""
    road = [here, first]
    while not is_halt(world, road[-1]):
        road.append(next(stop for stop in world.get(road[-1], Stop).roads if stop != road[-2]))
    return road[1:]


def stop_name(world: World, stop: Entity) -> Text:
    if settlement := world.find(stop, Settlement):
        return Text(world.content[WrittenSettlement][settlement.place].name)
    if site := world.find(stop, Site):
        return Text(world.content[Adventure][site.adventure].name)
    return Text("name.fork" if is_halt(world, stop) else "name.road")


def heading(world: World, here: Entity, there: Entity) -> Text:
    start, end = world.get(here, Stop), world.get(there, Stop)
    return heading_of(end.x - start.x, end.y - start.y)


def heading_of(across: int, down: int) -> Text:
    east = (across > 0) - (across < 0) if 2 * abs(across) > abs(down) else 0
    south = (down > 0) - (down < 0) if 2 * abs(down) > abs(across) else 0
    return Text(f"heading.{HEADINGS.get((east, south), 'north')}")


def _crossing(world: World, stop: Entity) -> Crossing:
    return world.emit(Crossing(world.get(stop, Stop).terrain))


def move_token(world: World, to: Entity) -> None:
    here = world.the(Whereabouts).stop
    world.emit(Leaving(here))
    world.set(ROOT, Whereabouts(to, came_from=here))
    world.emit(Reached(to))


class TravelSystem(System):
    @offers(Go, during=Travelling)
    def offer_go(self, world: World, _prompt: Travelling) -> Iterator[Offer]:
        here, overload = world.the(Whereabouts), overload_warning(world)
        for first in world.get(here.stop, Stop).roads:
            road = road_from(world, here.stop, first)
            crossings = [_crossing(world, stop) for stop in road]
            terrains = dict.fromkeys(crossing.terrain for crossing in crossings)
            label = text(
                "do.go_back" if first == here.came_from else "do.go",
                heading=heading(world, here.stop, first),
                place=stop_name(world, road[-1]),
                n=sum(crossing.moves for crossing in crossings),
            )
            detail = text("detail.terrain", terrains=[Text(world.content[Tile][name].name) for name in terrains])
            if reasons := {one.reason.id: one.reason for crossing in crossings for one in crossing.modifiers}:
                label = text("name.helped", thing=label, reasons=list(reasons.values()))
            warning = overload
            if lurking := next(filter(None, (world.find(stop, Lurking) for stop in road)), None):
                detail, back = Text("detail.lurking"), text("warning.back_to", band=name_of(world, lurking.band))
                warning = text("warning.both", first=back, second=overload) if overload else back
            yield Offer(Go(first), label, detail=detail, warning=warning)

    @on(Go)
    def set_out(self, world: World, go: Go) -> None:
        world.tell(text("news.sets_out", heading=heading(world, world.the(Whereabouts).stop, go.to)))
        world.push(Journey(go.to))

    @on(Journey)
    def move_one_circle(self, world: World, journey: Journey) -> None:
        if (stop := journey.next_stop) is None:
            world.finish(Journey)
            return
        onward = road_from(world, world.the(Whereabouts).stop, stop)[1:]
        world.set(world.current(Journey)[0], Journey(onward[0] if onward else None))
        moves = _crossing(world, stop).moves
        move_token(world, stop)
        calendar = world.the(Calendar)
        world.set(ROOT, replace(calendar, moves_left=calendar.moves_left - moves))
        world.push(Arrival(stop), Dusk())
        if lurking := world.find(stop, Lurking):
            world.remove(stop, Lurking)
            return_to(world, lurking.band)
        elif not world.has(stop, Settlement) and not world.has(stop, Site):
            roll_for_encounter(world)

    @on(Arrival)
    def arrive(self, world: World, arrival: Arrival) -> None:
        if world.the(Whereabouts).stop != arrival.stop:
            return
        if settlement := world.find(arrival.stop, Settlement):
            world.tell(stop_name(world, arrival.stop), "heading")
            world.push(Scene(world.content[WrittenSettlement][settlement.place].scene))
        elif site := world.find(arrival.stop, Site):
            world.tell(stop_name(world, arrival.stop), "heading")
            if site.adventure in world.the(Seals).taken:
                world.tell(text("news.freed", day=world.the(Calendar).day), "story")
            else:
                world.tell(Text(world.content[Adventure][site.adventure].about), "story")
        elif is_halt(world, arrival.stop):
            world.tell(text("news.fork", stop=arrival.stop))

    @offers(Visit, during=Travelling)
    def offer_visit(self, world: World, _prompt: Travelling) -> Iterator[Offer]:
        if world.has(stop := world.the(Whereabouts).stop, Settlement):
            yield Offer(Visit(), text("do.visit", place=stop_name(world, stop)))

    @on(Visit)
    def visit(self, world: World, _visit: Visit) -> None:
        world.push(Arrival(world.the(Whereabouts).stop))

    @on(Retreat)
    def fall_back(self, world: World, retreat: Retreat) -> None:
        """Send the party one circle back, and end its journey."""
        here = world.find(ROOT, Whereabouts)
        if not here or not is_on_the_land(world):
            return
        if retreat.band:
            world.set(here.stop, Lurking(retreat.band))
        if journey := world.nearest(Journey):
            world.drop(journey[0])
        if here.came_from:
            move_token(world, here.came_from)
