"""The shortest way by road from the party to any place on the land."""

from collections import deque

from game.ui.map.grid import Point
from game.view.model import MapView, TokenView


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
