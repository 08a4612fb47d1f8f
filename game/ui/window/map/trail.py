"""Where the party's followers are drawn: in file, along the way that it has come."""

import numpy as np
from msgspec.structs import replace

from engine.grid.paths import shortest_path
from engine.grid.points import DIRECTIONS, Mask, Point
from engine.window.drawing.geometry import Rect
from game.client.map_queries import tile_at
from game.client.model import MapView, TokenView
from game.ui.window.map.arrays import kinds_in

TILES_TO_PICK_FROM = 24


class Trail:
    """Remembers the last map and where the followers stood on it. None of this is part of the game."""

    def __init__(self) -> None:
        self._last: tuple[MapView, MapView] | None = None
        self._spots: list[Point] = []

    def with_followers(self, view: MapView) -> MapView:
        """Return the map with a token for each follower that there is room for."""
        if not (self._last and self._last[0] is view):
            self._spots = self._spots_on(view) if view.followers else []
            tokens = [
                TokenView(x, y, "follower", follower.name, follower.look)
                for follower, (x, y) in zip(view.followers, self._spots, strict=False)
            ]
            self._last = view, replace(view, tokens=[*view.tokens, *tokens]) if tokens else view
        return self._last[1]

    def _spots_on(self, view: MapView) -> list[Point]:
        free, wanted = _free_tiles(view), len(view.followers)
        behind = [point for point in dict.fromkeys(self._way_back(view, free)) if free[point[1], point[0]]]
        spots = [point for point in behind if point != view.party][:wanted]
        if len(spots) < wanted:
            spots += [point for point in _tiles_around(view, free) if point not in spots]
        return spots[:wanted]

    def _way_back(self, view: MapView, free: Mask) -> list[Point]:
        """Return the tiles that the party has come by, latest first. Animals that rejoin it did not come that way."""
        last = self._last[0] if self._last else None
        if not last or _plan_of(last) != _plan_of(view) or len(last.followers) < len(view.followers):
            return []
        return [*shortest_path(free, view.party, [last.party]), *self._spots]


def _plan_of(view: MapView) -> tuple[object, ...]:
    return view.setting, view.floor, len(view.rows), len(view.rows[0])


def _free_tiles(view: MapView) -> Mask:
    walkable = [index for index, tile in enumerate(view.legend) if tile.walkable]
    free = np.isin(kinds_in(view, Rect(0, 0, len(view.rows[0]), len(view.rows))), walkable)
    for token in view.tokens:
        free[token.y, token.x] = False
    return free


def _tiles_around(view: MapView, free: Mask) -> list[Point]:
    """Return the free tiles nearest to the party. Its own kind of ground comes first, so no horse stands in a door."""
    reached = [view.party]
    for x, y in reached:
        if len(reached) <= TILES_TO_PICK_FROM:
            near = [(x + dx, y + dy) for dx, dy in DIRECTIONS if tile_at(view, (x + dx, y + dy))]
            reached += [point for point in near if free[point[1], point[0]] and point not in reached]
    return sorted(reached[1:], key=lambda point: tile_at(view, point) != tile_at(view, view.party))
