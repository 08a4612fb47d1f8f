"""The Black Castle's defences stand in a line, and none is seen before the party is in its room."""

import numpy as np
import pytest

from engine.scenes.interpreter import Scene
from game.rules.castle.components import Home, Plan, Room
from game.rules.castle.entering import enter_castle
from game.rules.castle.plan_queries import tiles_with_sight_of, walkable
from tests.tabletop import Tabletop, hero

DRAINED = {"moat"}
"""It is reached only when the thing on the bridge is gone."""


@pytest.mark.parametrize("seed", ["1", "2", "3", "4"])
@pytest.mark.parametrize(
    ("opening", "room", "band"),
    [
        (None, "field", "dead"),
        ("dead_beaten", "bridge", "arm"),
        ("moat_beaten", "gate", "wire"),
        ("wardens_past", "winch", "giants"),
        ("marshal_beaten", "terrace", "dragon"),
    ],
)
def test_a_hostile_defence_is_seen_only_from_its_own_room(seed, opening, room, band):
    table = Tabletop(hero(), seed=seed)
    table.arrange(lambda world: enter_castle(world, "black_castle"))
    if opening:
        table.arrange(lambda world: world.push(Scene(f"black_castle.{opening}")))
    world = table.world
    home = world.get(world.keyed(f"fixture:black_castle/{band}"), Home)
    plan = world.get(world.keyed(f"room:black_castle/{room}"), Room).plan
    floor = world.get(plan, Plan)
    watched = tiles_with_sight_of(world, plan, (home.x, home.y)) & walkable(world, plan)
    numbers = np.unique(floor.room_numbers.cells[watched])
    assert {world.get(floor.rooms[number - 1], Room).key for number in numbers if number} - DRAINED == {room}
