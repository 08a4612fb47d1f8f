"""Ways over the plan that a view shows: its doors, and where the party can walk."""

from typing import NamedTuple

from engine.grid.points import DIRECTIONS, Point, steps_between
from game.client.model import FIRST_TILE, UNSEEN, MapView, TileView

DOORS = ("door", "open_door")


class KnownDoor(NamedTuple):
    at: Point
    tile: TileView
    is_unexplored: bool


def doorways(plan: MapView) -> list[KnownDoor]:
    """Those that have been seen and can be walked through, nearest first."""
    taken = {plan.party, *((token.x, token.y) for token in plan.tokens if token.kind in ("door", "stairs", "exit"))}
    found = [
        KnownDoor((x, y), tile, any(is_unseen(plan, x + dx, y + dy) for dx, dy in DIRECTIONS))
        for y, row in enumerate(plan.rows)
        for x, code in enumerate(row)
        if code != UNSEEN and (tile := plan.legend[ord(code) - FIRST_TILE]).id in DOORS and (x, y) not in taken
    ]
    return sorted(found, key=lambda door: steps_between(door.at, plan.party))


def within_reach(plan: MapView) -> set[Point]:
    """The tiles that the party can walk to, by what it knows."""
    free = {
        (x, y)
        for y, row in enumerate(plan.rows)
        for x, code in enumerate(row)
        if code != UNSEEN and plan.legend[ord(code) - FIRST_TILE].walkable
    } - {(token.x, token.y) for token in plan.tokens if token.kind != "coins"}
    reached, edge = {plan.party}, [plan.party]
    for x, y in edge:
        onward = {(x + dx, y + dy) for dx, dy in DIRECTIONS} & free - reached
        reached |= onward
        edge += onward
    return reached


def is_unseen(plan: MapView, x: int, y: int) -> bool:
    return 0 <= y < len(plan.rows) and 0 <= x < len(plan.rows[y]) and plan.rows[y][x] == UNSEEN
