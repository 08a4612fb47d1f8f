"""The shortest way by road from the party to any place on the land."""

from collections import deque
from typing import NamedTuple

from game.client.map_queries import PLACES, Point
from game.client.model import MapView, TokenView


class Route(NamedTuple):
    """`first` is the id of the next circle on the shortest road."""

    goal: TokenView
    moves: int
    first: int


def routes(land: MapView) -> list[Route]:
    """To every other settlement and castle, nearest first."""
    roads = (road for road in shortest_roads(land).values() if road and road[-1].kind in PLACES)
    return [Route(road[-1], len(road), road[0].id) for road in roads]


def shortest_roads(view: MapView) -> dict[Point, list[TokenView]]:
    """The circles that lead to each circle, that one last."""
    stops = {token.id: token for token in view.tokens if token.roads}
    found: dict[Point, list[TokenView]] = {view.party: []}
    waiting = deque(stop for stop in stops.values() if (stop.x, stop.y) == view.party)
    while waiting:
        here = waiting.popleft()
        for stop in map(stops.__getitem__, here.roads):
            if (stop.x, stop.y) not in found:
                found[stop.x, stop.y] = [*found[here.x, here.y], stop]
                waiting.append(stop)
    return found
