"""Section 6 and 10: plans, doors, chests, and hazards that stand on the plan."""

import math
from dataclasses import replace

import pytest
from tabletop import HIT, Tabletop, hero

from engine import IllegalCommand
from game.rules.castle.components import At, Chest, Door, Inside, Plan, Room
from game.rules.castle.movement import walking
from game.rules.castle.movement.party_placement import put_party
from game.rules.castle.verbs import Temper
from game.rules.combat.components import Band
from game.rules.items.components import Luggage
from game.rules.items.money import pay


def door_to(table, room):
    return next(entity for entity, door in table.world.every(Door) if room in door.rooms[1:])


def shown_at(table, entity):
    at, plan = table.world.get(entity, At), table.view().map
    code = plan.rows[at.y][at.x]
    return None if code == " " else plan.legend[ord(code) - ord("0")].id


def walk_to(table, entity):
    at = table.world.get(entity, At)
    return table.do("walk", x=at.x, y=at.y)


def room_of(table):
    return table.world.get(table.the(Inside).room, Room).key


def test_players_know_only_what_they_have_seen_and_keep_it():
    table = Tabletop(hero()).enter()
    sleeper, box = (table.world.keyed(f"fixture:trial/{name}") for name in ("sleeper", "box"))
    assert (shown_at(table, sleeper), shown_at(table, box)) == (None, "floor")
    assert "hazards" not in [token.kind for token in table.view().map.tokens]
    assert "hazards" in [token.kind for token in table.session.view("gm").map.tokens]
    with pytest.raises(IllegalCommand):
        walk_to(table, sleeper)
    at = table.world.get(box, At)
    assert (table.go_to("vault").view().map.lit[at.y][at.x], shown_at(table, box)) == ("0", "floor")


def test_a_door_opens_as_the_party_passes_and_can_be_shut_behind_it():
    table = Tabletop(hero()).enter()
    door = door_to(table, "hall")
    assert (shown_at(table, door), shown_at(walk_to(table, door), door)) == ("door", "open_door")
    table.do("step")
    assert shown_at(table.do("shut"), door) == "door"


def test_a_locked_door_opens_only_to_its_key():
    for items, kind in ((("keys",), "locked"), (("trial_key",), "door")):
        table = Tabletop(hero("elf", *items)).enter().go_to("porch")
        door = door_to(table, "vault")
        assert walk_to(table, door).world.get(door, Door).kind == kind


def test_a_secret_door_is_found_on_3_of_the_d3_once_a_hero_and_day():
    table = Tabletop(hero(), hero()).enter().go_to("hall", dice=[1, 2])
    door = door_to(table, "closet")
    assert [(roll.sides, roll.actor) for roll in table.rolls("secret_door")] == [((3,), one) for one in table.heroes]
    assert (shown_at(table, door), all(line.secret for line in table.news if line.roll)) == ("wall", True)
    assert not table.go_to("porch").go_to("hall").rolls("secret_door")
    assert shown_at(table.scene("night").go_to("porch").go_to("hall", dice=[2, 3]), door) == "door"


@pytest.mark.parametrize("face", range(1, 7))
def test_a_chest_opens_on_1_to_4(face):
    table = Tabletop(hero()).enter().walk_up_to("box").do("open_chest", dice=[face])
    assert (table.coins(), table.count("spear")) == ((50, 1) if face <= 4 else (0, 0))


def test_each_hero_tries_a_chest_once_a_day():
    table = Tabletop(hero(), hero()).enter().walk_up_to("box").do("open_chest", dice=[5, 6])
    assert not table.can("open_chest")
    assert table.do("done").scene("night").walk_up_to("box").do("open_chest", dice=[4]).coins() == 50


def test_keys_open_a_chest_with_no_roll_and_last():
    table = Tabletop(hero("elf", "keys")).enter().walk_up_to("box").do("open_chest")
    assert (table.rolls("chest"), table.coins(), table.count("keys")) == ([], 50, 1)


def test_a_shut_chest_takes_up_200_and_can_be_opened_later():
    assert not Tabletop(hero("elf", "sack", coins=101)).enter().walk_up_to("box").can("carry_chest")
    table = Tabletop(hero("elf", "sack", coins=100)).enter().walk_up_to("box").do("carry_chest").go_to("vault")
    assert (table.do("open_chest", dice=[1]).coins(), table.the(Luggage).chests) == (150, ())


def test_a_chest_that_no_longer_fits_is_left_and_can_be_fetched():
    table = Tabletop(hero("elf", "sack", coins=100), hero("elf", "sack")).enter().walk_up_to("box").do("carry_chest")
    table.scene("treasure").go_to("vault")
    assert (table.the(Luggage).chests, table.coins()) == ((), 600)
    table.arrange(lambda world: pay(world, 600)).go_to("porch")
    assert (table.the(Luggage).chests, table.coins()) == ((), 1100 - 600)
    assert len(table.arrange(lambda world: pay(world, 100)).the(Luggage).chests) == 1


def test_coins_on_the_mule_wait_at_the_gate_and_do_not_weigh_on_the_party():
    assert Tabletop(hero("elf", "mule", coins=1000)).enter().go_to("vault").coins() == 1000


def roused(aggression):
    table = Tabletop(hero("elf", "long_sword", rp=100)).enter()
    band = table.world.keyed("fixture:trial/sleeper")
    table.arrange(lambda world: world.set(band, replace(world.get(band, Band), aggression=aggression)))
    return table.go_to("den")


@pytest.mark.parametrize(("aggression", "prompt"), [(1, "exploring"), (2, "exploring"), (3, "meeting"), (5, "meeting")])
def test_the_calm_let_the_party_by_and_the_rude_hail_it(aggression, prompt):
    assert roused(aggression).prompt == prompt


def test_the_hostile_hunt_the_party_and_flight_leads_back_out_of_the_room():
    table = roused(6)
    for _ in range(30):
        table = table if table.battle else table.do("step")
    assert table.battle
    assert room_of(table.do("flee", dice=[1])) == "porch"


def test_a_band_in_a_corridor_can_be_walked_up_to():
    table = roused(2)
    band, door = table.world.keyed("fixture:trial/sleeper"), table.world.get(door_to(table, "cellar"), At)
    table.arrange(lambda world: world.set(band, door)).go_to("porch")
    assert table.walk_up_to("sleeper").prompt == "meeting"


def test_a_beaten_band_leaves_the_plan():
    table = roused(1).walk_up_to("sleeper").do("attack", dice=[1, 6, 1]).do("strike", dice=HIT)
    assert (table.prompt, table.world.keyed("fixture:trial/sleeper")) == ("exploring", None)


def test_exploring_reaches_every_open_room_and_the_way_out_leads_to_the_road():
    table = Tabletop(hero()).enter()
    while table.can("explore"):
        table.do("explore")
    assert {room.key for _, room in table.world.every(Room) if room.is_visited} >= {"porch", "hall", "cellar", "den"}
    assert walk_to(table, table.world.keyed("exit:trial")).prompt == "travelling"


def test_a_seal_pays_every_hero_once():
    table = Tabletop(hero(), hero()).scene("seal").scene("seal")
    assert ([table.xp(one) for one in table.heroes], len(table.view().seals)) == ([100, 100], 1)


def test_the_plan_and_its_treasure_depend_on_the_seed_and_not_on_the_party():
    def castle(*heroes, seed):
        table = Tabletop(*heroes, seed=seed).do("camp").enter()
        return [plan.tiles for _, plan in table.world.every(Plan)], [chest for _, chest in table.world.every(Chest)]

    assert castle(hero(), seed="a") == castle(hero("mage"), hero("dwarf", "mule"), seed="a") != castle(hero(), seed="b")


def test_a_walk_keeps_a_tile_away_from_a_known_sleeper(monkeypatch):
    table = Tabletop(hero()).enter().go_to("den")
    sleeper, den = table.world.keyed("fixture:trial/sleeper"), table.world.get(table.the(Inside).room, Room)
    table.arrange(lambda world: world.set(sleeper, At(den.plan, den.x, den.y)))
    table.arrange(lambda world: put_party(world, den.plan, (den.x - 3, den.y)))
    trodden = []
    monkeypatch.setattr(walking, "put_party", lambda *at, **how: (trodden.append(at[2]), put_party(*at, **how)))
    monkeypatch.setattr(walking, "take_quiet_steps", lambda _world, walk: walk)
    table.do("walk", x=den.x + 3, y=den.y)
    assert trodden[-1] == (den.x + 3, den.y)
    assert min(max(abs(x - den.x), abs(y - den.y)) for x, y in trodden) == 2


@pytest.mark.parametrize("seed", "abcde")
def test_the_party_comes_in_between_the_way_out_and_the_middle_of_the_room(seed):
    table = Tabletop(hero(), seed=seed).enter()
    inside, way_out = table.the(Inside), table.world.get(table.world.keyed("exit:trial"), At)
    hall = table.world.get(inside.room, Room)
    assert math.dist((inside.x, inside.y), (hall.x, hall.y)) <= math.dist((way_out.x, way_out.y), (hall.x, hall.y))


def test_a_band_that_is_calmed_in_a_doorway_goes_back_to_its_place():
    table = roused(2)
    band, door = table.world.keyed("fixture:trial/sleeper"), table.world.get(door_to(table, "cellar"), At)
    home = table.world.get(band, At)
    table.go_to("porch").arrange(lambda world: world.set(band, door))
    table.arrange(lambda world: world.emit(Temper({"sleeper": 2})))
    assert table.world.get(band, At) == home
