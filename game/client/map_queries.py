"""Questions about a map's view: what is on a tile, what is in sight, and where the party can walk."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.grid.points import DIRECTIONS, Point, steps_between, steps_from
from game.client.model import FIRST_TILE, UNSEEN, MapView, TileView, TokenView

PLACES = ("place", "site")
"""The kinds of the tokens of settlements and castles."""


class KnownDoor(NamedTuple):
    at: Point
    tile: TileView
    is_unexplored: bool


def tile_at(view: MapView, point: Point) -> TileView | None:
    """Return the tile, or None if it is unseen or off the map."""
    code = _code_at(view, point)
    return None if code is None or code == UNSEEN else view.legend[ord(code) - FIRST_TILE]


def is_unseen(view: MapView, point: Point) -> bool:
    return _code_at(view, point) == UNSEEN


def is_lit(view: MapView, point: Point) -> bool:
    return view.lit[point[1]][point[0]] == "1"


def token_at(view: MapView, point: Point) -> TokenView | None:
    """Return a token on this tile, preferring one that a command leads to."""
    here = [token for token in view.tokens if token.point == point]
    return min(here, key=lambda token: token.command is None, default=None)


def tokens_by_urgency(view: MapView, *, only_lit: bool = False) -> list[TokenView]:
    """Return the tokens with hazards first, and then the nearest."""
    tokens = [token for token in view.tokens if not only_lit or is_lit(view, token.point)]
    return sorted(tokens, key=lambda token: (token.kind != "hazards", steps_between(view.party, token.point)))


def doorways(plan: MapView) -> list[KnownDoor]:
    """Return the doors that have been seen and can be walked through, nearest first."""
    taken = {plan.party, *(token.point for token in plan.tokens if token.kind in ("door", "stairs", "exit"))}
    found = [
        KnownDoor((x, y), tile, any(is_unseen(plan, (x + dx, y + dy)) for dx, dy in DIRECTIONS))
        for (x, y), tile in _known_tiles(plan).items()
        if tile.is_door and (x, y) not in taken
    ]
    return sorted(found, key=lambda door: steps_between(door.at, plan.party))


def one_of_each(doors: Iterable[KnownDoor]) -> list[KnownDoor]:
    """Return the first of each run of like tiles that touch. Outdoors a whole path is made of doorways."""
    left, firsts = list(doors), []
    while left:
        firsts.append(left.pop(0))
        run = [firsts[-1]]
        for door in run:
            run += [one for one in left if one.tile.id == door.tile.id and steps_between(one.at, door.at) == 1]
            left = [one for one in left if one not in run]
    return firsts


def within_reach(plan: MapView) -> set[Point]:
    """Return the tiles that the party can walk to, by what it knows."""
    free = {point for point, tile in _known_tiles(plan).items() if tile.walkable}
    free -= {token.point for token in plan.tokens if token.kind not in ("coins", "token")}
    return set(steps_from([plan.party], free.__contains__))


def _code_at(view: MapView, point: Point) -> str | None:
    x, y = point
    return view.rows[y][x] if 0 <= y < len(view.rows) and 0 <= x < len(view.rows[y]) else None


def _known_tiles(view: MapView) -> dict[Point, TileView]:
    cells = ((x, y, code) for y, row in enumerate(view.rows) for x, code in enumerate(row))
    return {(x, y): view.legend[ord(code) - FIRST_TILE] for x, y, code in cells if code != UNSEEN}
