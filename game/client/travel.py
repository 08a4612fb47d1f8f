"""Travel on the land: the shortest roads, and when a journey goes on past a fork by itself."""

import heapq
from collections.abc import Sequence
from typing import NamedTuple

from engine.grid.points import Point
from engine.texts.catalogue import Text
from engine.turns.news import News
from game.client.choices import offered
from game.client.map_queries import PLACES
from game.client.model import ChoiceView, Command, MapView, TokenView, View

UNEVENTFUL = {"news.sets_out", "news.fork", "news.camp", "news.day", "news.nightfall", "news.healed"}
"""The ids of the log lines that do not stop a journey."""
QUIET_KINDS = ("roll", "chat", "presence")
"""The kinds of line that do not stop one either. What comes of a roll has a line of its own."""


class Route(NamedTuple):
    """The shortest way to a circle. `first` is the id of the next circle on it."""

    goal: TokenView
    moves: int
    first: int


def shortest_routes(land: MapView, hazard_penalty: int = 0) -> dict[Point, Route]:
    """Return the route from the party to every circle, nearest first. Hazards on a circle count as extra moves."""
    stops = {token.id: token for token in land.tokens if token.roads}
    found: dict[Point, Route] = {}
    queue = [(0, stop.id, stop.id) for stop in stops.values() if stop.point == land.party]
    while queue:
        moves, stop, first = heapq.heappop(queue)
        if (here := stops[stop]).point not in found:
            found[here.point] = Route(here, moves, first)
            for onward in here.roads:
                cost = 1 + hazard_penalty * (stops[onward].kind == "hazards")
                heapq.heappush(queue, (moves + cost, onward, first if moves else onward))
    return found


def routes_to_places(land: MapView, destination: Point | None = None) -> list[Route]:
    """Return the routes to the other settlements and castles: the `destination`, a needed temple, then the nearest."""
    routes = [route for route in shortest_routes(land).values() if route.moves and route.goal.kind in PLACES]
    return sorted(routes, key=lambda route: (route.goal.point != destination, route.goal.point != land.temple))


def route_to(view: View, point: Point | None) -> Route | None:
    """Return the route to a circle, or None if the party is there or cannot take a road now."""
    route = shortest_routes(view.map).get(point) if point and view.map and offered(view.prompt, do="go") else None
    return route if route and route.moves else None


class Journey:
    """Where on the land the party is bound, until it is there or takes another road."""

    def __init__(self) -> None:
        self.destination: Point | None = None

    def next_road(self, view: View) -> ChoiceView | None:
        """Return the choice that leads towards the destination, if there is one now."""
        route = route_to(view, self.destination)
        return offered(view.prompt, do="go", to=route.first) if route else None

    def update(self, before: View, command: Command, after: View) -> None:
        """Forget the destination if this command reached it or took another road."""
        road = self.next_road(before)
        has_turned_off = command["do"] == "go" and not (road and road.command == command)
        if has_turned_off or (after.map and after.map.kind == "land" and after.map.party == self.destination):
            self.destination = None

    def road_to_take_unasked(self, view: View, news: Sequence[News]) -> ChoiceView | None:
        """Return the next road, unless something happened on the last (its `news`) or the next needs a decision."""
        if any(line.text.id not in UNEVENTFUL and line.kind not in QUIET_KINDS for line in news):
            return None
        road = self.next_road(view)
        return None if road is None or road.barred or road.warning or road.detail == Text("detail.lurking") else road
