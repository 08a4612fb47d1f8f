"""The Drowned Town's water shuts one quarter at a time, and never the way home."""

import numpy as np
import pytest

from engine.grid.paths import reachable_from
from engine.grid.points import DIRECTIONS
from engine.scenes.counters import set_counter
from engine.scenes.interpreter import Scene
from game.rules.castle.components import At, Plan, Room
from game.rules.castle.entering import enter_castle
from game.rules.castle.plan_queries import walkable
from tests.tabletop import Tabletop, hero

QUARTERS = {
    "market": {"rows", "market", "changer", "cistern"},
    "gardens": {"lane", "house", "apples", "orchard", "pond"},
    "dyes": {"alley", "vats", "porch", "indigo"},
}
SLUICES = {"frog", "pike", "crayfish"}
BEHIND_SHUT_DOORS = {"apples", "indigo"}


@pytest.fixture(params=["1", "2", "3"])
def town(request):
    table = Tabletop(hero(), seed=request.param)
    table.arrange(lambda world: enter_castle(world, "drowned_town"))
    return table


def flood(town, quarter):
    town.arrange(lambda world: world.push(Scene(f"drowned_town.to_{quarter}")))


def room_of(town, key):
    return town.world.get(town.world.keyed(f"room:drowned_town/{key}"), Room)


def rooms_under(town, plan, mask):
    floor = town.world.get(plan, Plan)
    numbers = np.unique(floor.room_numbers.cells[mask])
    return {town.world.get(floor.rooms[number - 1], Room).key for number in numbers if number}


def walked_from(town, key):
    """Return the rooms that can be walked to without stairs."""
    room = room_of(town, key)
    return rooms_under(town, room.plan, reachable_from(walkable(town.world, room.plan), (room.x, room.y)))


def test_a_flooded_quarter_has_no_dry_square_and_the_other_two_join_all_the_sluices_to_the_dam(town):
    plan = room_of(town, "dam").plan
    for quarter in ("gardens", "dyes", "market", "dyes", "gardens", "market"):
        flood(town, quarter)
        dry = set().union(*QUARTERS.values()) - QUARTERS[quarter]
        assert not rooms_under(town, plan, walkable(town.world, plan)) & QUARTERS[quarter]
        assert walked_from(town, "dam") == {"dam", "shop"} | SLUICES | (dry - BEHIND_SHUT_DOORS)


@pytest.mark.parametrize("is_mended", [0, 1])
def test_only_the_mended_barge_on_a_flooded_market_joins_the_roofs_to_the_belfry(town, is_mended):
    town.arrange(lambda world: set_counter(world, "drowned_town.barge_mended", is_mended))
    for quarter in ("dyes", "market", "gardens"):
        flood(town, quarter)
        crossing = {"gap", "belfry"} if is_mended and quarter == "market" else set()
        assert walked_from(town, "ridge") == {"ridge", "garret", "leads", "loft"} | crossing


def test_the_water_is_moved_only_from_ground_that_stays_dry(town):
    for key, thing in [("belfry", "seal"), *((sluice, f"{sluice}_wheel") for sluice in SLUICES)]:
        at = town.world.get(town.world.keyed(f"fixture:drowned_town/{thing}"), At)
        beside = np.zeros_like(walkable(town.world, at.plan))
        for dx, dy in DIRECTIONS:
            beside[at.y + dy, at.x + dx] = True
        assert rooms_under(town, at.plan, beside) == {key}
