"""Section 10: animals and carts wait at the first roof. Pockets hold 100 coins, a mule 1500, and a warhorse 1700."""

from dataclasses import replace

import numpy as np
import pytest
from farm import at_the_farm
from tabletop import hazard, hero

from engine import Grid
from game.rules.castle.components import At, Door, Inside, Plan, Room
from game.rules.castle.movement.party_placement import put_party
from game.rules.castle.plan_queries import room_at
from game.rules.core.location import is_on_the_land, is_outdoors
from game.rules.items.components import Purse

ARTILLERY = ("warhorse", "cart", "catapult", "catapult_ball")


def room(table, key):
    return table.world.get(table.world.keyed(f"room:farm/{key}"), Room)


def door(table, key, other):
    doors = room(table, key).doors
    return table.world.get(next(one for one in doors if other in table.world.get(one, Door).rooms), At)


def stand(table, at):
    return table.arrange(lambda world: put_party(world, at.plan, (at.x, at.y)))


def walk(table, *keys):
    """Go from room to room by way of their doors, and keep all that is told."""
    news = []
    for key in keys:
        here = table.world.get(table.the(Inside).room, Room).key
        for at in (door(table, here, key), room(table, key)):
            news += stand(table, at).news
    table.news = news
    return table


def heaps(table):
    rooms = table.world.get(table.the(Inside).plan, Plan).rooms
    return {table.world.get(one, Room).key: heap.coins for one in rooms if (heap := table.world.find(one, Purse))}


def test_a_yard_is_outdoors_but_not_on_the_land():
    table = at_the_farm(hero())
    assert (is_outdoors(table.world), is_on_the_land(table.world)) == (True, False)


def test_a_doorway_goes_by_the_room_last_stood_in():
    table = at_the_farm(hero())
    threshold = door(table, "hut", "yard")
    assert is_outdoors(stand(table, threshold).world)
    stand(table, room(table, "hut"))
    assert not is_outdoors(stand(table, threshold).world)


@pytest.mark.parametrize(("way", "is_open"), [((), True), (("hut",), False), (("hut", "garden"), True)])
def test_the_warhorse_and_the_catapult_fight_only_outdoors(way, is_open):
    table = walk(at_the_farm(hero("elf", *ARTILLERY)), *way)
    assert table.sheet().capacity == 100 + (1700 + 6000) * is_open
    table.fight(hazard())
    barred = table.offer("shoot").barred
    assert (len(table.battle.allies), barred and barred.id) == (is_open, None if is_open else "barred.indoors")


def test_a_mule_carries_off_what_is_found_in_a_yard():
    table = walk(at_the_farm(hero("elf", "mule")).scene("treasure"), "hut", "pantry")
    assert (table.coins(), heaps(table)) == (1000, {})


def test_what_is_found_indoors_goes_no_deeper_than_pockets_take_it():
    table = walk(walk(at_the_farm(hero("elf", "mule", coins=300)), "hut").scene("treasure"), "pantry")
    assert (table.coins(), heaps(table)) == (300 + 100, {"hut": 900})


def test_the_mule_at_the_door_takes_what_it_can_hold():
    table = walk(at_the_farm(hero("elf", "mule"), hero()), "hut").scene("treasure").scene("treasure")
    walk(table, "yard")
    assert ([sheet.coins for sheet in table.view().party], heaps(table)) == ([1600, 100], {"hut": 2000 - 1700})


@pytest.mark.parametrize(("key", "left"), [("yard", 0), ("garden", 0), ("pantry", 900)])
def test_on_foot_too_a_find_is_left_only_on_the_way_further_in(key, left):
    table = walk(at_the_farm(hero("elf", "mule")), "hut", key, "hut").scene("treasure")
    goal = room(table, key)
    for _ in range(3):  # What is told stops a walk.
        if (table.the(Inside).x, table.the(Inside).y) != (goal.x, goal.y):
            table.do("walk", x=goal.x, y=goal.y)
    assert (table.world.get(table.the(Inside).room, Room).key, table.coins()) == (key, 1000 - left)


def test_going_in_and_out_loses_nothing_adds_nothing_and_says_nothing():
    tour = ("hut", "pantry", "hut", "garden", "hut", "yard")
    table = walk(at_the_farm(hero("elf", "mule", coins=1600), hero(coins=100)), *tour)
    walk(table, *tour * 3)
    assert ([sheet.coins for sheet in table.view().party], heaps(table), table.news) == ([1600, 100], {}, [])


@pytest.mark.parametrize(("width", "is_narrow"), [(1, True), (2, True), (3, False)])
def test_only_two_strike_on_a_path_too_narrow_for_three(width, is_narrow):
    table = at_the_farm(hero())
    plan = table.the(Inside).plan
    floor = table.world.get(plan, Plan)
    tiles, rooms = np.full_like(floor.tiles.cells, floor.legend.index("wall")), np.zeros_like(floor.room_numbers.cells)
    tiles[2 : 2 + width, 1:-1] = floor.legend.index("grass")
    table.arrange(lambda world: world.set(plan, replace(floor, tiles=Grid(tiles), room_numbers=Grid(rooms))))
    assert stand(table, At(plan, 5, 2)).fight(hazard()).battle.is_narrow == is_narrow


def test_a_gateway_is_narrow_and_a_yard_is_not():
    table = at_the_farm(hero())
    threshold = door(table, "hut", "yard")
    assert room_at(table.world, threshold.plan, (threshold.x, threshold.y)) is None
    assert stand(table, threshold).fight(hazard()).battle.is_narrow
    assert not at_the_farm(hero()).fight(hazard()).battle.is_narrow
