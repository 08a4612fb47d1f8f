"""The view says where the sky is over a plan, and what the room of a battle is made of."""

import numpy as np
from farm import at_the_farm
from tabletop import hazard, hero

from engine.grid.points import with_neighbours
from game.client.model import UNSEEN
from game.rules.castle.components import Darkness, Inside, Plan, Room
from game.rules.castle.plan_queries import walkable
from game.rules.castle.scenery import under_the_sky


def tiles_of(table, key):
    floor = table.world.get(table.the(Inside).plan, Plan)
    keys = [table.world.get(room, Room).key for room in floor.rooms]
    return floor.room_numbers.cells == keys.index(key) + 1


def test_the_sky_is_over_outdoor_rooms_with_their_edges_and_paths():
    table = at_the_farm(hero())
    plan = table.the(Inside).plan
    sky, hut, pantry = under_the_sky(table.world, plan), tiles_of(table, "hut"), tiles_of(table, "pantry")
    yard, garden = tiles_of(table, "yard"), tiles_of(table, "garden")
    assert sky[with_neighbours(yard | garden)].all()
    assert not sky[hut | pantry].any()
    assert not sky[with_neighbours(pantry) & ~with_neighbours(with_neighbours(yard | garden))].any()
    doors_of_the_hut = with_neighbours(hut) & ~hut & walkable(table.world, plan)
    assert sorted(sky[doors_of_the_hut].tolist()) == [False, True, True]  # To the pantry, the yard and the garden.


def test_a_dark_room_stays_dark():
    table = at_the_farm(hero())
    plan, garden = table.the(Inside).plan, tiles_of(table, "garden")
    number = int(table.world.get(plan, Plan).room_numbers.cells[garden][0])
    table.arrange(lambda world: world.set(plan, Darkness((number,))))
    assert not under_the_sky(table.world, plan)[garden].any()


def test_the_sky_tells_nothing_of_what_is_unseen():
    view = at_the_farm(hero()).view().map
    sky, rows = (np.array([[*row] for row in rows]) for rows in (view.sky, view.rows))
    assert sky[view.party[::-1]] == "1"
    assert set(sky[rows == UNSEEN]) == {"0"}


def test_a_battle_comes_with_its_room():
    table = at_the_farm(hero())
    assert table.view().scenery is None
    scenery = table.fight(hazard()).view().scenery
    assert (scenery.room, scenery.is_outdoors) == ("yard", True)
    assert (scenery.inside[0].ids, scenery.around[0].ids) == (("grass",), ("fence",))
